"""Reading and writing sign-ups: the book, which is a chunk that the root points to, and the inbox over it."""

from dataclasses import replace

from core.export.archive import ArchivedSignups
from core.signups.book import Book
from core.signups.changes import replayed
from core.signups.from_roster import following
from functions.storage import keys
from functions.storage.chunks import ChunkWriter
from functions.storage.codec import item_of
from functions.storage.root import BookPointer, StoredTournament
from functions.storage.signup_inbox import Inbox
from functions.storage.unit_of_work import UnitOfWork
from infra.failures import Conflict
from infra.store.batches import write_in_batches
from infra.store.port import Item, Overwrite, Store


def stored_book(uow: UnitOfWork) -> Book:
    """As last stored, or as this unit of work has changed it. The roster may have moved on since."""
    if uow.book or not uow.root.signups:
        return uow.book or Book()
    id, chunk = uow.tournament.id, uow.root.signups.chunk
    cached, book = uow.read_cache.stored_books.get(id, (None, Book()))
    if cached != chunk:
        uow.items.fetch(chunk.keys(id))
        book = chunk.load(uow.items, id, Book)
        uow.read_cache.stored_books[id] = chunk, book
    return book


def folded_book(uow: UnitOfWork) -> Book:
    """Without the inbox, so that it agrees with the roster."""
    return following(stored_book(uow), uow.tournament)


def current_book(uow: UnitOfWork) -> Book:
    """With all that has been acknowledged. It is cached, since every team's page asks."""
    id = uow.tournament.id
    item = uow.items.item(keys.signup_inbox(id))
    root, inbox_item, book = uow.read_cache.books.get(id, (None, None, Book()))
    if root is not uow.root or inbox_item != item:
        book = replayed(folded_book(uow), unfolded(uow).changes, uow.tournament.roster)
        uow.read_cache.books[id] = uow.root, item, book
    return book


def unfolded(uow: UnitOfWork) -> Inbox:
    """The inbox, without what the book has. A damaged one counts as empty, so that the day can go on."""
    inbox = uow.items.value_if_intact(keys.signup_inbox(uow.tournament.id), Inbox) or Inbox()
    through = uow.root.signups.through if uow.root.signups else 0
    if inbox.dropped > through:
        raise Conflict("The root changed while it and the inbox were being read.")
    return inbox.after(through)


def mark_folded(uow: UnitOfWork, through: int) -> None:
    uow.root = replace(uow.root, signups=replace(uow.root.signups or BookPointer(), through=through))


def write_book(store: Store, root: StoredTournament, version: int, book: Book) -> StoredTournament:
    """Write its chunk, and give the root that points to it, which is to have that version."""
    root, items = _pointing_to(root, version, book)
    write_in_batches(store, map(Overwrite, items))
    return root


def exported(uow: UnitOfWork) -> ArchivedSignups | None:
    """None if nothing is stored."""
    changes = unfolded(uow).changes
    return ArchivedSignups(folded_book(uow).registrations, changes) if uow.root.signups or changes else None


def imported(root: StoredTournament, signups: ArchivedSignups | None) -> tuple[StoredTournament, list[Item]]:
    if signups is None:
        return root, []
    root, items = _pointing_to(root, 0, Book(signups.registrations))
    if changes := tuple(replace(each, number=number) for number, each in enumerate(signups.changes, 1)):
        inbox = Inbox(changes, due=root.tournament.created_at)
        items.append(item_of(keys.signup_inbox(root.tournament.id), 1, inbox))
    return root, items


def _pointing_to(root: StoredTournament, version: int, book: Book) -> tuple[StoredTournament, list[Item]]:
    pointer = root.signups or BookPointer()
    writer = ChunkWriter(root.tournament.id, version, [pointer.chunk])
    return replace(root, signups=replace(pointer, chunk=writer.chunk_of(book))), writer.items
