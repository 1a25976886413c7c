import random
from datetime import date, datetime, timedelta

import pytest
from ledger_kit import assert_checked, faults, judge, with_tool

from carnot_guard import fix, route, verify

RULES = {"time-between", "time-after", "clock-sum", "weekday", "time-zone", "unix-time", "answer"}


@pytest.mark.parametrize(
    "template",
    [
        "From 9:47 am to 2:15 pm is 4 h «28|38» min.",
        "2:15 PM - 9:47 AM = «4|5» hours 28 minutes",
        "Your shift is 22:30–06:00 («7.5|8.5» hours).",
        "From 8 a.m. to noon is «4|5» hours.",
        "2:45 + 1:35 = «4:20|3:20»",
        "17:10 - 8:25 = «8:45|9:15»",
        "9:47 am + 4 h 28 min = «2:15|2:25» pm",
        "45 minutes after 11:30 pm is «12:15 am|12:15 pm».",
        "From 2027-02-10 to 2027-04-05 is «54|57» days.",
        "There are «106|103» days between March 3 and June 17, 2025.",
        "1 Jan 2024 to 1 Mar 2024: «60|62» days",
        "45 days after 3 March 2025 is «17 April|19 April» 2025.",
        "2025-03-03 + 90 days = «2025-06-01|2025-06-03»",
        "Six months before August 31, 2025 was «February 28|January 31», 2025.",
        "Payment is due on «April 2|April 5», 2025, 30 days after March 3, 2025.",
        "See you on «Tuesday|Monday», 9 March 2027 at 10:00.",
        "«Tue|Wed», Mar 9, 2027",
        "July 4, 1776 was a «Thursday|Friday».",
        "2027-03-09 («Tuesday|Sunday»)",
        "3 pm EST is «8|9» pm GMT.",
        "14:00 UTC («19:30|18:30» UTC+5:30)",
        "1804590000 is «2027-03-09|2027-03-08» 11:00 UTC.",
    ],
)
def test_dates_and_times_in_the_reply_are_checked(template):
    assert_checked("Go on.", template)


@pytest.mark.parametrize(
    "response",
    [
        "From 2027-02-10 to 2027-04-05 is 55 days.",
        "From 03/04/2025 to 05/04/2025 is 2 days.",
        "From 03/04/2025 to 05/04/2025 is 61 days.",
        "From February 20 to March 5 is 14 days.",
        "From December 20 to January 5, 2026 is 16 days.",
        "1 month after January 31, 2025 is March 3, 2025.",
        "30 days from 1 June 2025 is 30 June 2025.",
        "From 9:00 to 5:30 is 8.5 hours.",
        "3 pm EST is 7 pm GMT.",
        "Thursday, 03/04/2025",
    ],
)
def test_any_usual_way_of_counting_holds(response):
    checks = [check for check in judge("Go on.", response).checks if check.rule in RULES]
    assert checks and all(check.ok for check in checks)


@pytest.mark.parametrize(
    ("prompt", "response", "because"),
    [
        ("Log my day. I took a lunch break.", "9:00 to 17:30 = 7 h 45 min", "part_of_the_time"),
        ("How many business days is that?", "From 3 March 2025 to 14 March 2025 is 9 days.", "part_of_the_time"),
        ("Show my flight.", "9:00 am – 12:30 pm (6 hours 30 minutes)", "time_zones"),
    ],
)
def test_time_that_does_not_all_count_is_left_alone(prompt, response, because):
    verification = judge(prompt, response)
    assert verification.verdict != "refuted"
    assert because in [each.because for each in verification.abstentions]


@pytest.mark.parametrize(
    ("prompt", "response"),
    [
        ("Go on.", "It rained on 12 days between March 3 and June 17, 2025."),
        ("Go on.", "Open Saturday and Sunday, March 8 and 9, 2025."),
        ("Go on.", "See The Sun, 5 March 2020."),
        ("Go on.", "He died on Tuesday, 23 April 1616."),
        ("Go on.", "We meet on Monday, March 9."),
        ("Go on.", "Hours: 9:00–12:00 and 13:00–17:00 (7 hours)"),
        ("What time is 90 minutes after 2:30 pm?", "An hour on it's 3:30 pm, and 30 more makes 4 o'clock."),
        ("Count working days only.", "10 days after 3 March 2025 is 17 March 2025."),
        ("The letter says Monday, 9 March 2027. When is it?", "It is on Monday, 9 March 2027."),
        (with_tool("When does it expire?", {"issued": 1804590000}), "It expires on 2027-03-10 11:00 UTC."),
    ],
)
def test_what_states_no_date_arithmetic_of_its_own_makes_no_claim(prompt, response):
    assert RULES.isdisjoint(check.rule for check in judge(prompt, response).checks)


TODAY = [("system", "Today is Monday, 3 May 2027.")]


@pytest.mark.parametrize(
    ("prompt", "template"),
    [
        ("How many days are there between March 3, 2025 and June 17, 2025?", "**«106|116» days**"),
        ("How many weeks from 1 Jan 2025 to 15 March 2025?", "10 weeks and «3|6» days."),
        ("A train leaves at 9:47 am and arrives at 2:15 pm. How long is the journey?", "4 hours «28|38» minutes."),
        ("How many minutes between 10:15 and 13:05?", "«170|190»"),
        (with_tool("How many days are left until 14 September 2027?", {"today": "2027-05-03"}), "«134|3,400» days."),
        ([*TODAY, ("user", "What's the date 3 weeks from today?")], "It will be «May 24|May 26», 2027."),
        ("What date is 45 days after March 3, 2025?", "March 3, 2025 leads to **«April 17|April 18», 2025**."),
        ("A film starts at 7:45 pm and lasts 2 hours 20 minutes. When does it end?", "At «10:05|9:05» pm."),
        ("What day of the week is 9 March 2027?", "It's a «Tuesday|Monday»."),
        ("What is 3 pm PDT in UTC?", "That is «22:00|23:00» UTC."),
        ("Convert the Unix timestamp 1804590000 to a date.", "«2027-03-09|2027-04-09» 11:00:00 UTC"),
    ],
)
def test_date_arithmetic_that_is_asked_for_is_verified_or_refuted(prompt, template):
    assert route(prompt) == "arithmetic"
    assert assert_checked(prompt, template) == "verified"


@pytest.mark.parametrize(
    ("result", "template"),
    [
        ([{"date": "2027-01-27"}], "You rowed on «Wednesday|Tuesday» (Jan 27)."),
        ([{"created_at": 1804590000}], "It was opened on «2027-03-09|2027-03-08» 11:00 UTC."),
        ([{"created_at": 1804590000000}], "It was opened on «9 March|8 March» 2027 at 12:00 CET."),
    ],
)
def test_a_source_supplies_the_year_or_the_unix_time(result, template):
    assert_checked(with_tool("When was it?", result), template)


def test_a_weekday_does_not_make_a_calendar_request_arithmetic():
    prompt, response = "What is on my calendar next week?", "The boiler service, on Monday, 9 March 2027 at 10:00."
    assert (verify(prompt, response).verdict, judge(prompt, response).verdict) == ("skipped", "refuted")


@pytest.mark.parametrize(
    ("wrong", "right"),
    [
        ("See you on MON, 9 March 2027.", "See you on TUE, 9 March 2027."),
        ("30 days after Dec 3rd, 2025 is Dec 31st, 2025.", "30 days after Dec 3rd, 2025 is Jan 2nd, 2026."),
        ("90 minutes after 11 AM is 1 AM.", "90 minutes after 11 AM is 12:30 PM."),
    ],
)
def test_a_correction_keeps_the_style(wrong, right):
    assert fix("Go on.", wrong) == right


DATE_FORMS = ["%Y-%m-%d", "%B %d, %Y", "%d %B %Y", "%b %d, %Y", "%d %b %Y", "%A, %B %d, %Y"]
DATE_STYLES = [
    ("Go on.", "From {start} to {end} is {days} days."),
    ("Go on.", "There are **{days} days** between {start} and {end}."),
    ("Go on.", "{days} days after {start} is {end}."),
    ("Go on.", "{end} - {days} days = {start}"),
    ("How many days from {start} until {end}?", "That's {days} days."),
    ("What is the date {days} days after {start}?", "It is **{end}**."),
]
CLOCK_FORMS = ["%H:%M", "%I:%M %p", "%I:%M%p"]
CLOCK_STYLES = [
    ("Go on.", "From {start} to {end} is {h} hours and {m} minutes."),
    ("Go on.", "- {start} – {end} ({h} h {m} min)"),
    ("Go on.", "{start} + {h} hr {m} min = {end}"),
    ("How long is it from {start} to {end}?", "{h} hours {m} minutes"),
]


def assert_told_apart(style, right, wrong):
    assert faults(*(text.format(**right) for text in style)) == [], (style, right)
    assert faults(*(text.format(**wrong) for text in style)) != [], (style, wrong)


@pytest.mark.parametrize("seed", range(3))
def test_random_dates_and_times(seed):
    rng = random.Random(seed)
    for _ in range(40):
        form, days = rng.choice(DATE_FORMS), rng.randrange(40, 900)
        start = date(1990, 1, 1) + timedelta(rng.randrange(20_000))
        right = {"start": start.strftime(form), "end": (start + timedelta(days)).strftime(form), "days": days}
        assert_told_apart(rng.choice(DATE_STYLES), right, right | {"days": days + rng.choice([-4, -3, 3, 4])})

        form, hours, minutes = rng.choice(CLOCK_FORMS), rng.randrange(1, 11), rng.randrange(11, 45)
        first = datetime(2025, 1, 1, rng.randrange(24), rng.randrange(60))
        last = first + timedelta(hours=hours, minutes=minutes)
        right = {"start": first.strftime(form), "end": last.strftime(form), "h": hours, "m": minutes}
        assert_told_apart(rng.choice(CLOCK_STYLES), right, right | rng.choice([{"h": hours + 1}, {"m": minutes + 10}]))
