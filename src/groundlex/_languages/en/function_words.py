"""The closed classes of English."""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


ARTICLES = _words("a an the this these those my your his her its our their each every another")
DETERMINERS = ARTICLES | _words(
    """that some any no all both either neither many much more most few fewer less several enough
    such whose which what one's someone's somebody's other own one two three four five six seven
    eight nine ten eleven twelve fifteen twenty thirty forty fifty hundred thousand million dozen"""
)
QUANTIFIERS = DETERMINERS | _words(
    "lot lots plenty none half rest dozens hundreds thousands millions"
)
"""Before *of*, these say only how much there is."""
PRONOUNS = _words(
    """i me you he him she her it we us they them myself yourself himself herself itself ourselves
    yourselves themselves oneself yours hers ours theirs this that these those who whom what which
    someone somebody something anyone anybody anything everyone everybody everything nobody
    nothing"""
) | {"no one", "each other", "one another"}
RELATIVES = _words("that which who whom whose where when")

PREPOSITIONS = _words(
    """about above across after against along alongside amid among amongst around as at atop before
    behind below beneath beside between beyond by despite during for from in into of on onto over
    through throughout to toward towards under underneath until upon via with within without"""
)
LOOSE_PREPOSITIONS = _words("down inside like near off opposite out outside past round since up")
"""These may also begin or end a noun: *down payment*, *warm up*."""
COMPLEX_PREPOSITIONS = tuple(
    f"{words} {last}"
    for last, firsts in {
        "of": "ahead,because,in front,in spite,inside,instead,off,on behalf,on top,out,outside,"
        "regardless",
        "to": "according,as,due,in addition,next,owing,prior,thanks",
        "from": "apart,aside",
        "with": "along,together",
        "as": "such",
        "than": "rather",
    }.items()
    for words in firsts.split(",")
)
PARTICLES = _words(
    """about across ahead along apart around aside away back by down forth forward in off on out
    over round through together under up"""
)

PASSIVE_AUXILIARIES = _words("be am is are was were been being get gets got getting")
AUXILIARIES = PASSIVE_AUXILIARIES | _words("have has had having do does did")
MODALS = _words("can cannot could may might must ought shall should will would to gonna")
BEFORE_TO = _words("going used about able")
"""These are no verbs of their own in *is going to eat*."""
ADVERBS = _words(
    """not never always often sometimes seldom already just still also soon now then again almost
    even ever once quite rather very too so well please more most less least"""
)
TIMES = _words("today tonight tomorrow yesterday now again here there")
"""These may follow a noun."""
NEGATIVE_PREFIXES = _words("anti de dis non un")
GIVEN_NAMES = tuple(
    """Ada Alma Amber Amelia Anna Annabelle April Art Barbara Ben Beth Bill Billy Bob Bobby Brad
    Brent Brooke Cara Carol Chase Chuck Cliff Cole Courtney Crystal Daisy Dale Dawn Dean Della Dick
    Don Drew Earl Ella Erica Eve Faith Frank Gene Glen Grace Grant Guy Hank Harper Hazel Heather
    Holly Hope Hunter Iris Ivy Jack Jade Jan Jasmine Jasper Jay Jean Jenny Jimmy Joe John Jonathan
    Josh Joy June Karen Ken Kirk Kit Kylie Lance Lee Lena Lily Logan Lucy Marc Maria Mark Martin
    Mason Matt Max May Meg Melissa Mike Miles Molly Nick Norma Olive Pat Patty Pearl Peg Penny Peter
    Poppy Ray Rex Rich Rick Rob Robin Rod Ron Rosa Rose Ruby Sally Sam Sandy Sue Tamara Ted Toby Tom
    Vanessa Vera Veronica Victor Violet Will""".split()
)
"""Those that are common words too."""
