"""Every query, by subject. They are plain SQLAlchemy Core, so that they run on SQLite and PostgreSQL alike."""

from bot.store.boards import Boards
from bot.store.games import Games
from bot.store.groups import Groups
from bot.store.lessons import Lessons
from bot.store.links import Links
from bot.store.parties import Parties
from bot.store.players import Players
from bot.store.privacy import Privacy
from bot.store.profiles import Profiles
from bot.store.puzzles import Puzzles
from bot.store.queries import Database
from bot.store.receipts import Receipts
from bot.store.reports import Reports
from bot.store.upkeep import Upkeep


class Store:
    def __init__(self, database: Database) -> None:
        self.database = database
        self.players = Players(database)
        self.games = Games(database)
        self.puzzles = Puzzles(database)
        self.boards = Boards(database)
        self.profiles = Profiles(database)
        self.groups = Groups(database)
        self.parties = Parties(database)
        self.links = Links(database)
        self.privacy = Privacy(database)
        self.lessons = Lessons(database)
        self.reports = Reports(database)
        self.receipts = Receipts(database)
        self.upkeep = Upkeep(database)
