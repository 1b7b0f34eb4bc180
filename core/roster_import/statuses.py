"""What a ticket site's status says about whether someone is coming."""

import re

_NOT_COMING = re.compile(
    r"(?<!partially )(?<!partial )(?<!not )(?<!non-)refund|cancel|not[ _-](attending|going|coming|approved)|"
    r"can.?t (go|come|attend)|delete|void|declin|reject|denied|transferred|withdr|abandon|no[ _-]?show|"
    r"wait(ing)?[ _-]?list",
    re.IGNORECASE,
)
_UNSETTLED = re.compile(r"pending|invited|maybe|tentative|awaiting|failed|expired|^no$", re.IGNORECASE)


def is_not_coming(status: str) -> bool:
    return bool(_NOT_COMING.search(status))


def is_unsettled(status: str) -> bool:
    return bool(_UNSETTLED.search(status))
