"""The calendar of the daily code. A date lasts 50 hours, from UTC+14 to UTC-12."""

from collections.abc import Mapping
from datetime import UTC, date, datetime, time, timedelta

FIRST = date(2000, 1, 1)  # a day is stored when first asked for, so there must be a first
ONE = timedelta(days=1)

# A player's scored days. A lost one has None, and a solved one the run before it, which still
# counts once `prune` has removed those days.
Record = Mapping[date, int | None]


def _date_at(now: float, offset_hours: int) -> date:
    return (datetime.fromtimestamp(now, UTC) + timedelta(hours=offset_hours)).date()


def in_utc(now: float) -> date:
    return _date_at(now, 0)


def open_days(now: float) -> list[date]:
    """Those that are today somewhere on Earth, the earliest first."""
    first, last = _date_at(now, -12), _date_at(now, 14)
    return [first + ONE * later for later in range((last - first).days + 1)]


def has_begun(day: date, now: float) -> bool:
    return FIRST <= day <= open_days(now)[-1]


def end_of(day: date) -> datetime:
    """Midnight in the last time zone."""
    return datetime.combine(day + ONE, time(12), UTC)


def run_up_to(last: date, record: Record) -> int:
    """How many days in a row were solved, ending with that one."""
    days = longest = 0
    while (before := record.get(last - ONE * days)) is not None:
        days += 1
        longest = max(longest, days + before)
    return longest


def streak(today: date, record: Record) -> int:
    """It stands until today is lost or over."""
    return run_up_to(today if today in record else today - ONE, record)
