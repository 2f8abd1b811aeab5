"""Other ways to put a sentence, tried when no wording says just what it says.

This is where the open families compose: "a kitchen thing" is found in a kitchen, what "has glass" is made of it, and
what is "winged" has wings. No step drops a word that narrows the question.
"""

import re
from collections.abc import Iterator

from engine.reading.keys import BE, DO, YOU, normalised, rewrites
from engine.reading.morphology import without_suffix
from engine.reading.sentence import Frame, Sentence

# Steps are chained this deep, and no more than this many results are tried.
DEPTH, MOST = 3, 40

_THING = r"(?:thing|item|object|one)"
_POWER = r"(?:electricity|power|batter|fuel|petrol|gas)"
_SOMEWHERE = r"in |on (?:an? |the )?(?:farm|beach|street|road)|inside|outside|indoors|outdoors"
_PART = r"(?:any |some |a )?parts? of it"
# Verbs whose object may also be their subject: "can you fold it", "does it fold".
_EITHER_WAY = r"((?:open|close|fold|bend|stretch|break|roll|spin|melt|inflate|bounce|explode|shatter)s?(?: easily)?)"
# Participles of what people do to it. Others, such as "broken", tell of a state that it is in.
_HANDLED = frozenset({"eaten", "worn", "ridden", "driven", "held", "hunted", "carried", "visited", "used", "washed"})
_STEPS = rewrites(
    (BE, r"^(?:very|quite|pretty|fairly|rather|relatively|somewhat|super|kind of|kinda|sort of|a bit) (?=\w)", BE, ""),
    (BE, r"^an? (?:very|quite|pretty|fairly|rather|relatively) (?=\w+ \w)", BE, "a "),
    (DO, r"^have (an? )?(?:very|quite|fairly|rather|relatively) ", DO, r"have \1"),
    (BE, r"(?<=\w) (?:in (?:colou?r|shape|size|texture|nature|appearance|taste)|to (?:the )?touch)$", BE, ""),
    (BE, r"(?<=\w) (?:shaped|sized|colou?red|tasting|looking|ish|right now|now|today|nowadays)$", BE, ""),
    (BE, r"^(\w+) (?:to|for) (?:humans|people|us|you)$", BE, r"\1"),
    (BE, r"^(?:ever|also|highly|especially|particularly|extremely|purely) ", BE, ""),
    (BE, r"^painted (?=\w+$)", BE, ""),
    (BE, r"^(?:in|of) an? (\w+) shape$|^an? (\w+) shape$", BE, r"\1\2 shaped"),
    (BE, r"^high in ", DO, "have a lot of "),
    (BE, r"^too heavy (?:for (?:me|you|a person|one person) )?to (lift|carry)$", BE, r"too heavy to \1"),
    (DO, r"^have (?:actual|real) ", DO, "have "),
    (DO, r"^(make|have) (?:an?|any) (?:kind|sort) of ", DO, r"\1 "),
    (DO, r"^(?:travels?|moves?) (?=in (?:an? )?(?:herd|pack|group|flock|school|swarm))", DO, "live "),
    (DO, r"^(?:rel(?:y|ies)|depends?) on ", DO, "need "),
    (DO, r"^(?:thrives?|grows? best|do well) (?=in )", DO, "grow "),
    (DO, r"^(swim|fly|jump|climb|run) (?:good|up in the (?:sky|air)|in the (?:sky|air))$", DO, r"\1"),
    (YOU, r"^(?:get|buy) (?=(?:in|from) (?:an?|the) )(?:in|from) ", BE, "sold in "),
    (DO, r"^(?:ever|also) ", DO, ""),
    (YOU, r" if (?:was|were) (?:gone|missing|not there)$", YOU, ""),
    (YOU, r"^(\w+) to use$", YOU, r"\1 when you use it"),
    (BE, r"^(?:an? )?(specific|particular|certain) (?=\w+$)", DO, r"have a \1 "),
    (BE, r"^always ", BE, "all "),
    (BE, r"^(\w+) colou?red$", BE, r"the colour of \1"),
    (BE, rf"^an? (.+) {_THING}$", BE, r"\1"),
    (BE, r"^an? (.+) thing$", BE, r"in \1"),
    (BE, rf"^an? (\w+(?:ing|s)) {_THING}$", BE, r"for \1"),
    (BE, r"^an? (\w+) product$", BE, r"made of \1"),
    (BE, r"^(?:an? )?(\w+) (?:product|equipment|gear|supply|supplies)$", BE, r"for \1"),
    (YOU, r"^worn (?=by )", YOU, "used "),
    (BE, rf"^an? {_THING} (?=(?:\w+ed|made|worn|found|for|in|from|with) )", BE, ""),
    (BE, r"^a (?:member|part) of (?:the )?", BE, "part of "),
    (BE, r"^part of ", BE, "a part of "),
    (BE, r"^one of (?:the )?", BE, "part of "),
    (YOU, r"^used? as (?=an? )", BE, ""),
    (BE, r"^an? (.+?)(?<! video) game$", BE, r"a \1 video game"),
    (BE, r"^an? (sport|game) for (\w+)s$", BE, r"a \2 \1"),
    (BE, r"^(for .+) only$", BE, r"only \1"),
    (YOU, r"^(?:published|developed|produced|created) by ", BE, "made by "),
    (YOU, r"^(needs? .+) (?:for|to do|to play|to use)$", YOU, r"\1"),
    (YOU, r"^(?:go|visit)(?: there)? (?:for|to(?= \w)) ", BE, "for "),
    (YOU, r"^(?:do|done|play|played) (?=(?:in|out)(?:doors|side)$)", BE, ""),
    (DO, r"^(?:starts?|begin|began|originates?|debut|first appear) (?:out )?(?:in|as) (?=an? )", BE, "from "),
    (BE, r"^known for being ", BE, ""),
    (BE, r"^known for (?:its|his|her|their|having) ", DO, "have "),
    (BE, r"^known for (?=\w+ing\b)", DO, ""),
    (BE, r"^known (?=from )", BE, ""),
    (BE, r"^known as (?=an? )", BE, ""),
    (BE, r"^known for ", BE, "about "),
    (DO, r"^(?:provides?|gives?|offers?) (?:you )?(?=\w+$)", BE, "for "),
    (DO, r"^causes? (?:you |people )?(?:pain|harm|injury|injuries)$", DO, "hurt you"),
    (BE, r"^about ", BE, "for "),
    (BE, r"^about ", BE, "known for "),
    (BE, r"^about (?=(?:the )?(?:kitchen|bathroom|bedroom|garden|office|school|sea|ocean|space|sky)$)", BE, "in "),
    (BE, r"^for ", BE, "about "),
    (BE, r"^for (?=\w+ \w)", DO, ""),
    (BE, r"^(?:from|native to) ", BE, "in "),
    (BE, r"^(?:from|in) ", BE, "known from "),
    (BE, r"^in (?=.* (?:film|movie|show|series|story|book|game)s?$)", BE, "from "),
    (BE, r"^(in .+) (?:areas?|regions?|environments?|habitats?|settings?)$", BE, r"\1"),
    (BE, r"^(in|on) (?:most|an? (?:typical|normal|average|ordinary)|the average) ", BE, r"\1 "),
    (BE, r"^(in|on) or (?:on|in) ", BE, r"\1 "),
    (BE, r"^underwater$|^under (?:the )?water$", BE, "in water"),
    (DO, r"^(?:grows?|appears?|features?|stars?|works?|goes|go) (?=in |on )", BE, ""),
    (
        YOU,
        rf"^(?:used?|find|stored?|buy|get|served?) (?={_SOMEWHERE})",
        BE,
        "",
    ),
    (YOU, r"^(?:used?|wear|worn) (?:in|during) (?=(?:the )?(?:winter|summer|night)$)", BE, "about "),
    (YOU, r"^used? (?:in|during) ", BE, "for "),
    (YOU, r"^(?:eat|eaten|have|serve|served) (?=for )", BE, ""),
    (YOU, r"^(?:eat|eaten|serve|served) (?:in|on|during) ", YOU, "eat in "),
    (YOU, r"^(?:put|wear|worn) (?=on |in |around )", DO, "go "),
    (DO, r"^go (?=on |around |over )", YOU, "wear "),
    (DO, r"^(?:feels?|tastes?) (?!like|of)", BE, ""),
    (DO, r"^(?:have|has) an? (\w+) (?:texture|surface|shape|taste|flavou?r|colou?r|feel)$", BE, r"\1"),
    (DO, r"^(?:have|has) (\w+) (?:parts|pieces|components)$", BE, r"made of \1"),
    (DO, r"^(?:have|has) (?:an? )?(\w+ )?outer (shell|casing|layer|covering)$", DO, r"have \1outside"),
    (DO, r"^(?:have|has) (?:an? )?(\w+) (inside|outside)$", BE, r"\1 on the \2"),
    (DO, r"^(?:have|has) (?:a pair of|a set of|its own|at least one|one or more|visible) ", DO, "have "),
    (DO, r"^(?:have|has) (?=\w+$)", DO, "grow "),
    (DO, r"^(?:have|has) ", DO, "wear "),
    (DO, r"^(?:have|has) ", BE, "made with "),
    (DO, r"^(?:grows?|bears?) (?=\w+$)", DO, "have "),
    (DO, rf"^(?:needs?|requires?|runs? on|takes?|works? (?:on|with)) (?=(?:an? )?{_POWER})", DO, "use "),
    (YOU, r"^(?:powered|driven|operated) by ", DO, "use "),
    (BE, r"^(\w+) (?:powered|operated)$", DO, r"use \1"),
    (DO, r"^(?:carry|carries|wields?) (?=an? )", DO, "use "),
    (DO, r"^lives? (?=out of|away from|without)", DO, "survive "),
    (BE, r"^made with ", BE, "made of "),
    (BE, r"^made of ", BE, "made with "),
    (BE, r"^made with (?!.* in it)", DO, "have "),
    (BE, r"^(?:partly|partially|in part) (?=made |constructed |built |composed )", BE, ""),
    (BE, r"^(?:partly|partially|part) (?=\w+$)", BE, "made of "),
    (BE, r"^made (?:partly|partially|in part) ", BE, "made "),
    (BE, r"^(\w+) based$", BE, r"made with \1"),
    (BE, r"^an? (\w+) eater$", DO, r"eat \1"),
    (BE, r"^(\w+) eating$", DO, r"eat \1"),
    (BE, r"^(?:good at|a good) (\w+?)(?:ing|er)$", DO, r"\1ing"),
    (BE, r"^(?=\w{2,}ing\b)", DO, ""),
    (BE, r"^(?:shaped like|in the shape of) (?:an? )?(?:circle|ball|sphere)$", BE, "round"),
    (BE, r"^(\w+) shaped$", BE, r"shaped like \1"),
    (DO, rf"^{_EITHER_WAY}$", YOU, r"\1"),
    (YOU, rf"^{_EITHER_WAY}$", DO, r"\1"),
    (Frame.FRAGMENT, rf"^(?:is|are) {_PART} (?:made (?:out of|of|from) )?", BE, "made of "),
    (Frame.FRAGMENT, r"^(?:is|are) (?:its|his|her|their) (?:purpose|job|function|role) (?:to|for) ", BE, "for "),
    (Frame.FRAGMENT, r"^(?:is|are) (?:its|his|her|their) (?:natural )?(?:habitat|home) (?:in )?", BE, "in "),
    (Frame.FRAGMENT, r"^(?:is|are) there (.+) (?:involved|inside(?: of)?(?: it)?)$", DO, r"have \1"),
    (Frame.FRAGMENT, r"^(?:is|are) there (?:one|any) (?=in )", BE, ""),
    (Frame.FRAGMENT, r"^(?:is|are) (?:its|his|her|their) (\w+) (?:very )?(?!visible$)(\w+)$", DO, r"have \2 \1"),
    (Frame.FRAGMENT, r"^(?:is|are) there (.+?)(?: (?:on|in) (?:it|them))?$", DO, r"have \1"),
)
# What a story is about is in it, what a game involves is what it is played with, and whoever is in a film acts in it.
_TOPICS = {
    "fiction": (
        re.compile(r"(?:about|made with|features?) (.+)|(?:is|are) there (.+) in it"),
        ((BE, "about {}"), (DO, "have {} in it"), (DO, "feature {}"), (BE, "a {} story")),
    ),
    "culture": (
        re.compile(r"(?:about|have|use|need|require|(?:is|are) there) (.+?)(?: in it| for| to play| involved)?"),
        ((YOU, "played with {}"),),
    ),
    "people": (
        re.compile(r"(?:(?:appear(?:ed)?|star(?:red)?) )?in (?:an? |the )?(.+?)(?: (?:film|movie)s?)?"),
        ((DO, "act in {} film"), (DO, "act in {}")),
    ),
}
_AGEING = ("people", "history")


def as_topic(sentence: Sentence, realm: str | None) -> Iterator[Sentence]:
    """Ways to put it that hold in some realms only. They are not restated again."""
    # A singer who has died is known for singing, and does not still sing. A hammer does what it always did.
    if realm not in _AGEING and "still " in sentence.body:
        yield sentence.saying(sentence.frame, re.sub(r"^still ", "", sentence.body))
    if realm in _TOPICS:
        pattern, forms = _TOPICS[realm]
        if match := pattern.fullmatch(normalised(sentence.frame, sentence.body)[1]):
            yield from (sentence.saying(frame, form.format(match[match.lastindex or 1])) for frame, form in forms)


def restatements(sentence: Sentence) -> Iterator[Sentence]:
    """The nearest first."""
    seen, wave = {sentence}, [sentence] if sentence.body else []
    for _ in range(DEPTH):
        steps = (step for old in wave for step in _steps(old))
        wave = [step for step in dict.fromkeys(steps) if step not in seen][: MOST - len(seen)]
        seen.update(wave)
        yield from wave
    for step in (sentence, *sorted(seen - {sentence}, key=lambda step: (-len(step.body), step.body))):
        if step.frame is BE:
            yield from _from_adjective(step)


def _steps(sentence: Sentence) -> Iterator[Sentence]:
    frame, body = normalised(sentence.frame, sentence.body)
    if frame is Frame.FRAGMENT and not re.match(r"(?:is|are|does|do) ", body):
        yield from (sentence.saying(BE, body), sentence.saying(DO, body), sentence.saying(DO, f"have {body}"))
    for wanted, pattern, new_frame, replacement in _STEPS:
        if frame is wanted and pattern.search(body):
            yield sentence.saying(new_frame, pattern.sub(replacement, body, count=1))


def _from_adjective(sentence: Sentence) -> Iterator[Sentence]:
    """Washable, wingless, long-necked. These are not restated again, or "dressed" would come to wear a dress."""
    body = sentence.body
    start, _, last = body.rpartition(" ")
    if lacking := re.fullmatch(r"(\w{3,})less|(\w+) free|without (.+)", body):
        for frame, verb in ((DO, "have"), (BE, "made with")):
            yield Sentence(frame, f"{verb} {lacking[lacking.lastindex or 1]}", not sentence.negated, sentence.past)
    if not start:
        yield from (sentence.saying(YOU, verb) for verb in without_suffix(last, "able"))
    if " " not in start and start not in ("a", "an", "the"):
        yield from (sentence.saying(DO, f"have {start} {noun}") for noun in without_suffix(last, "ed"))
    if body in _HANDLED:
        yield sentence.saying(YOU, body)
