from ordc.document.passages import folded as folded
