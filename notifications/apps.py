from django.apps import AppConfig


class NotificationsConfig(AppConfig):
    name = "notifications"
    default_auto_field = "django.db.models.BigAutoField"

    def ready(self) -> None:
        from games import runtime, signals
        from notifications import outbox, sending, subscriptions

        signals.match_saved.connect(outbox.write_owed)
        signals.friend_invited.connect(outbox.write_invitation)
        runtime.add_job(sending.send_due, sending.POLL_SECONDS)
        signals.browsers_left.connect(subscriptions.end_for_browsers)
        signals.seats_forgotten.connect(subscriptions.end_for_tokens)
        signals.pruned.connect(subscriptions.end_seatless)
        signals.seats_ended.connect(subscriptions.end_for_seatless)
        signals.socket_died.connect(outbox.write_missed)
