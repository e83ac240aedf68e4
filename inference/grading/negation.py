"""Finds negations in Japanese, English and Chinese."""

import re

from inference.text import fold

# Each alternative takes in the word that is negated: before the cue in Japanese, else after it.
# Chinese cues attach to a few common verbs, so those take in their neighbours too.
_NEGATION = re.compile(
    r"""
      [^\W\d_]{0,2}(?<![少危切])な(?:い|かっ|く(?!て[はも])|し(?![てた])|さそう)
    | [^\W\d_]{0,2}(?:ません|無[いくしか])
    | [^\W\d_]?[かがさたなばらわえけげせてねべめれきちみりじ]ず(?![つらかっ])
    | (?:間違|誤り|まちが|うそ|嘘)
    | [一-鿿]?[不没沒無无非未][一-鿿]{1,2}
    | (?:\b(?:not|no|never|neither|nor|none|nothing|cannot|without|false|untrue)\b
        | n['’^]t\b
        | \b(?:do|does|did|is|are|was|were|ca|wo|could|would|should|has|have)nt\b
      )(?:\ [a-z]+)?
    """,
    re.VERBOSE,
)


def negations(answer: str) -> list[str]:
    """Each negation with a little of what it negates."""
    return _NEGATION.findall(fold(answer))
