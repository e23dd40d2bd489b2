import json
import re

import pytest

from ordc import OrdcError, Ordinance
from support.conformance import SUITES


@pytest.mark.parametrize("suite", SUITES, ids=str)
def test_interpreter(suite):
    ordinance = Ordinance(suite.program)
    for case in suite.cases:
        if case.error:
            with pytest.raises(OrdcError, match=re.escape(case.error)):
                ordinance.decide(case.facts, as_of=case.as_of)
        else:
            case.check(json.loads(json.dumps(ordinance.decide(case.facts, as_of=case.as_of).to_dict())))
