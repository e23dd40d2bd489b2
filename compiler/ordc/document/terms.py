from ordc.document.definitions import singular as singular
