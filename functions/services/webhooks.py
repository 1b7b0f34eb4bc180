"""Adding, listing and removing webhooks."""

from dataclasses import dataclass, field, replace

from core.refusals import InvalidField
from functions.services.context import Call
from functions.services.result import Answer
from functions.services.runner import Clerk
from functions.storage import keys
from functions.storage.delivery_log import Try, log_of, logs_of
from functions.storage.receipts import Done
from functions.storage.subscriptions import Webhook
from functions.storage.unit_of_work import Session
from infra.store.port import Delete
from infra.webhooks.addresses import UnfitUrl
from infra.webhooks.sender import Sender


@dataclass(frozen=True, slots=True)
class WebhookCard:
    webhook: Webhook
    is_disabled: bool
    secret: str = field(repr=False)


@dataclass(frozen=True)
class Webhooks:
    clerk: Clerk
    sender: Sender

    def add(self, call: Call, url: str, types: tuple[str, ...] | None) -> Answer[WebhookCard]:
        def decide(session: Session) -> Done:
            subscriptions = session.root.subscriptions.adding(url, types, session.now)
            try:
                self.sender.check(url)
            except UnfitUrl as unfit:
                raise InvalidField("url", str(unfit)) from None
            session.root = replace(session.root, subscriptions=subscriptions)
            return Done(id=subscriptions.last_id)

        def show(session: Session, done: Done) -> Answer[WebhookCard]:
            return Answer.of(session, self._card(session, done.id), done)

        return self.clerk.change(call, decide, show)

    def cards(self, call: Call) -> list[WebhookCard]:
        return self.clerk.read(call, lambda session: [self._card(session, id) for id in logs_of(session)])

    def remove(self, call: Call, id: int) -> None:
        def decide(session: Session) -> None:
            session.root = replace(session.root, subscriptions=session.root.subscriptions.without(id))
            session.along.append(Delete(keys.deliveries(call.tournament, id)))

        self.clerk.change(call, decide, lambda session, done: None)

    def tries(self, call: Call, id: int) -> list[Try]:
        def look(session: Session) -> list[Try]:
            return log_of(session, session.root.subscriptions.webhook(id).id).recent(session.now)

        return self.clerk.read(call, look, also=[keys.deliveries(call.tournament, id)])

    def _card(self, session: Session, id: int) -> WebhookCard:
        webhook = session.root.subscriptions.webhook(id)
        secret = self.clerk.access.webhook_secret(session.root, id)
        return WebhookCard(webhook, log_of(session, id).is_disabled, secret)
