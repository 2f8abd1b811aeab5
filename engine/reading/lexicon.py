"""Words that mean the same, and words that mean the reverse.

A word is listed only if it can stand for the other in any question about a hidden thing. The first of each group is
the one that the rest become.
"""


def _table(lines: str) -> dict[str, str]:
    rows = ([word.strip() for word in row.split(",")] for row in lines.replace("\n", ";").split(";") if row.strip())
    return {word: first for first, *others in rows for word in others}


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


SPELLINGS = _table("""
colour, color; coloured, colored; colourful, colorful; grey, gray; jewellery, jewelry, jewelery; moustache, mustache
savoury, savory; blond, blonde; flavour, flavor; odour, odor; armour, armor; armoured, armored; centre, center
theatre, theater; tyre, tire; aluminium, aluminum; mould, mold; plough, plow; defence, defense; humour, humor
travelling, traveling; travelled, traveled; traveller, traveler; fibre, fiber; man made, manmade; spiky, spikey
multi coloured, multicoloured, multicolored; film, movie; tv, television, telly; video game, videogame
""")

SLIPS = _table("""
the, teh, hte; have, hav, hve, haev; does, dos, deos, dose; you, u, yu, yuo; your, ur; are, r; with, wiht, wth
something, smth, sth, somthing; people, ppl; and, adn, nd; than, thn; from, fom; can, cna; through, thru
""")

# Nouns are singular here.
SYNONYMS = _table("""
big, large, sizeable; small, little; huge, enormous, gigantic, massive, colossal, immense; tiny, minuscule, teeny
fast, quick, speedy, rapid, swift, quickly, rapidly; slow, slowly, sluggish; thin, skinny, slender, slim, narrow
round, circular, spherical; pointed, pointy; furry, fluffy; spotted, speckled; fragile, brittle; cheap, affordable
spiky, prickly, thorny, spiny; shiny, glossy, gleaming
smelly, stinky; loud, noisy; wet, damp, moist; hard, firm, stiff; flexible, bendy, pliable; difficult, tricky
dangerous, hazardous, harmful, risky; scary, frightening, creepy, spooky, terrifying; cute, adorable
good, nice, pleasant, pleasing; bad, nasty, unpleasant, foul; tasty, delicious, yummy; expensive, pricey, costly
intelligent, smart, clever; rich, wealthy; famous, well known, renowned; fierce, ferocious, aggressive, vicious
beautiful, gorgeous; funny, humorous, comical; fictional, fictitious, imaginary; artificial, synthetic
specific, particular, certain, definite; same, identical; happy, glad; cold, chilly, freezing
many, several, multiple, numerous, various, different, lots of, a lot of, plenty of, loads of, a variety of, a range of
kind, type, sort, variety; thing, stuff, something, anything, item; inner, internal; outer, external
outside, outdoors, outdoor, out of doors; inside, indoors, indoor
daily, every day, everyday, each day, on a daily basis
home, house, household; garden, yard, backyard, back yard; forest, woods, woodland
jungle, rainforest, rain forest; sea, ocean; street, road; bathroom, restroom, washroom; fridge, refrigerator
school, classroom; rubbish, trash, garbage; landfill, dump, rubbish dump, garbage dump, junkyard
supermarket, grocery store, grocery; place, area, region, location, environment, habitat, climate
space, outer space; grassland, savanna, savannah, prairie; swamp, marsh, wetland, bog; snowy, snow covered, icy
animal, creature, critter, beast; insect, bug; child, kid, youngster; woman, lady; mother, mum, mom; father, dad
baby, infant; cable, cord; sound, noise; smell, scent, odour, aroma; taste, flavour; picture, image, photo, pic
claw, talon; zip, zipper; pain, discomfort; beak, bill; spike, quill, prickle, thorn; antenna, feeler
belly, tummy, stomach; shell, carapace; fur, pelt; racket, racquet; card, deck of card, pack of card
clothes, clothing, garment; glasses, spectacles, eyeglasses; fabric, cloth, textile; car, automobile
tv show, tv series, tv programme, tv program; comic, comic book, graphic novel; book, novel; video game, computer game
military, army, armed forces; police, cop; advert, advertisement, commercial; gender, sex; feeling, emotion
transport, transportation; power, superpower, super power; job, profession, occupation
you, me, us, people, person, human, someone, somebody, anyone, anybody, everyone; in, inside of, within, into
on, onto, upon
under, underneath, beneath, below; near, close to, next to, beside
comfortable, comfy; vegetable, veggie, veg; drink, beverage
""")

VERBS = _table("""
buy, purchase; make, produce, provide, create, emit, generate, give off, give out; need, require
eat, consume, feed on, devour
have, possess; talk, speak; jump, leap; hurt, harm, injure; stroke, pet; fix, repair, mend; lift, pick up
throw, toss, cast, hurl; hold, grasp, grip; put, place, set; look after, take care of, care for, tend; spin, rotate
change, alter; stand for, run for; cut, slice, chop; hunt, prey on; store, stash
""")

# Not synonyms: the first of each group is wider than the rest.
KINDS_OF = _table("""
metal, steel, iron, aluminium, aluminum, copper, brass, bronze, tin, gold, silver, stainless steel
fabric, cotton, silk, linen, nylon, polyester, velvet; wood, oak, pine, bamboo; stone, marble, granite; paper, cardboard
""")

# Each pair is a choice, not two questions; and no paraphrase may swap one for the other.
OPPOSITES = frozenset(
    frozenset(pair.split("/"))
    for pair in _words("""
big/small large/small big/little bigger/smaller heavy/light long/short tall/short thick/thin wide/narrow fat/thin
hot/cold warm/cold wet/dry hard/soft rough/smooth sharp/blunt fast/slow loud/quiet strong/weak old/new old/young
male/female man/woman boy/girl alive/dead living/dead real/fictional real/fake good/bad good/evil hero/villain
indoors/outdoors inside/outside natural/artificial wild/tame wild/domesticated safe/dangerous cheap/expensive
rich/poor happy/sad beautiful/ugly pretty/ugly smart/stupid clever/stupid smart/dumb clean/dirty full/empty
above/below over/under before/after upper/lower top/bottom front/back left/right north/south east/west day/night
open/close give/take buy/sell win/lose love/hate push/pull easy/difficult easy/hard common/rare dark/light dark/bright
high/low deep/shallow friendly/hostile kind/cruel brave/cowardly modern/ancient straight/curved
""")
)

PREPOSITIONS = _words("""
in on at to for from of with by as into onto over under around near through inside outside during before after above
below behind across up down off out about like
""")
FUNCTION_WORDS = PREPOSITIONS | _words("""
a an the any some it its is are was were be been do does did can could would will has have had you your i we they them
he she him her his their this that there one and or but not no me us my so too very what who how why when
""")
