"""The English word classes that the rules go by. There is no tagger, so a word in doubt is left out of its class."""


def words(text: str) -> frozenset[str]:
    return frozenset(text.split())


SUBJECT_PRONOUNS = words("i you he she it we they there")
ARTICLES = words("a an the")
POSSESSIVES = words("my your his her its our their")
DETERMINERS = ARTICLES | POSSESSIVES | words("this these those some any no each every another both several many most")
PREPOSITIONS = words("""
    about above across after against along amid among around as at before behind below beneath beside besides between
    beyond by despite during for from in inside into like near of off on onto outside over past since through throughout
    to toward towards under unlike until upon with within without""")
CONJUNCTIONS = words("and but or nor yet so")
RELATIVES = words("who whom whose which where")
# A clause under one of these can go, and what remains is still asserted.
SUBORDINATORS = words("after although as because before since though until when whereas while whilst")
EMBEDDERS = SUBORDINATORS | RELATIVES | words("that if unless whether what how why than whatever whoever whenever once")
AUXILIARIES = words("""
    am is are was were has have had do does did will would can could shall should may might must cannot
    isn't aren't wasn't weren't hasn't haven't hadn't don't doesn't didn't won't wouldn't can't couldn't shouldn't
    's 're 've 'll 'd 'm ca wo""")
COPULAS = words("am is are was were be been being 's 're 'm")
PAST_TENSES = words("""
    arose ate awoke beat became began bent bit blew bore bought broke brought built burst came caught chose clung crept
    dealt drank drew drove dug fed fell felt fled flew flung forgot fought found froze gave got grew heard held hid hit
    hung kept knelt knew laid lay leapt led left lent lit lost made meant met paid quit ran rang rode rose said sang
    sank sat saw sent shone shook slept slid sold sought spent spoke sprang spun stole stood strode struck stuck swam
    swept swore swung taught thought threw told took tore understood went wept withdrew woke won wore wrote""")
PRESENT_TENSES = words("""
    admits agrees allows appears argues asks becomes begins believes brings comes contains continues decides depends
    describes expects explains feels finds follows gets gives goes happens hears includes insists involves keeps knows
    learns likes looks loses makes means meets needs owns provides realizes receives remains requires says seems sees
    sends serves suggests takes tells thinks tries uses wants writes""")
NOT_PAST_TENSES = words("bed red shed sled hundred sacred naked wicked rugged ragged jagged aged united hatred ahmed")
REPORTING_VERBS = words("""
    said says say added adds asked asks replied answered told tells explained explains reported reports announced noted
    stated claimed claims confirmed admitted agreed insisted argued warned wrote continued declared remarked observed
    cried shouted whispered muttered murmured snapped growled demanded exclaimed suggested protested yelled called""")
ASSERTING_VERBS = words("said says added announced confirmed explained noted knew realized noticed saw learned")
# What follows these is their object, even if it looks like a clause of its own.
CLAUSE_TAKERS = REPORTING_VERBS | words("""
    know knew knows known think thought thinks wonder wondered see saw seen remember remembered realized felt feel
    believe believed believes mean meant means tell ask say seem seemed seems look looked looks hope hoped found""")
# These need their place or manner: "she put the cup" is no sentence.
PLACING_VERBS = words("""
    put puts putting place placed laid lay set kept keep keeps left leave found find spent spend thrust stuck threw
    turned brought bring got get made make took take ran had have has gave give led sent held fixed rested pressed""")
OPENERS = words("""
    and but so yet or also however meanwhile moreover furthermore nevertheless nonetheless instead still then now thus
    therefore indeed anyway besides well oh ah yes yeah okay ok alright later soon again""")
# Each is half of a pair, whose other half a cut might take.
CORRELATIVES = words("so such as too more less both either neither between whether only hardly scarcely sooner same")
NEGATIONS = words("not never no nothing nobody none n't")
NEEDED_ADVERBS = words("""
    only nearly hardly scarcely barely rarely partly partially allegedly reportedly supposedly apparently possibly
    probably likely unlikely seemingly presumably falsely wrongly mistakenly approximately roughly virtually practically
    formerly previously newly mostly potentially differently badly poorly highly early daily weekly monthly yearly
    arguably relatively""")
ADVERB_ENDINGS = tuple(
    words("""
    ally ously fully edly ingly ently antly ively ately ably ibly lessly tly ply kly wly rily pily ftly enly mly ctly
    ghly thly ldly rely tely sely ndly""")
)
NOT_ADVERBS = words("""
    ally rally tally sally bally wally supply apply reply imply comply multiply rely costly ghastly ghostly beastly
    portly sickly prickly lowly earthly unearthly deathly worldly friendly unfriendly kindly spindly
    stately heavenly""")
NOT_PARTICIPLES = words("""
    thing something nothing anything everything king ring spring string wing morning evening ceiling building
    beijing sterling clothing""")
PARTICIPLES = words("known born driven taken given followed accompanied surrounded armed dressed based led backed")
ORNAMENTS = words("""
    big huge great vast enormous immense massive giant little tiny small tall thin slim slender fat thick heavy narrow
    broad wide soft smooth rough bright shiny gleaming shining dim pale dark strange weird curious beautiful lovely
    handsome ugly gigantic sleek mighty familiar faint hot warm cool damp wet dusty sharp""")
DAYS = words("monday tuesday wednesday thursday friday saturday sunday")
FUNCTION_WORDS = DETERMINERS | PREPOSITIONS | CONJUNCTIONS | EMBEDDERS | AUXILIARIES | COPULAS
NO_NOUNS = FUNCTION_WORDS | SUBJECT_PRONOUNS | words("one ones")
