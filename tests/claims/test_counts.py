import pytest
from layout_kit import outcomes
from ledger_kit import assert_checked, faults, with_tool

PROMPT = "Sum it up for me."
TICKETS = [{"id": f"t{at}", "team": "Billing", "subject": subject} for at, subject in enumerate("a b c d e f".split())]


@pytest.mark.parametrize(
    "template",
    [
        "We have «4|3» blockers:\n1. Parts\n2. Leave\n3. Permits\n4. Rain",
        "Top «3|4» risks:\n- Parts\n- Leave\n- Rain",
        "I found «four|five» duplicates:\n\n* ann@x.io\n* bo@x.io\n* cy@x.io\n* di@x.io",
        "**«3|2» changed tables**: orders, users and refunds.",
        "Here are «3|4» routes:\n\n1. Fly\n   - fast\n   - dear\n2. Drive\n\nIt is slow.\n\n3. Sail\n\n1. Pack",
    ],
)
def test_a_count_is_held_to_its_own_list(template):
    assert_checked(PROMPT, template)


@pytest.mark.parametrize(
    ("response", "reason"),
    [
        ("Here are 3 tips:\n1. Sleep\n2. Eat\n3. Walk\n4. Bonus: smile", "partial_list"),
        ("There are 4 causes:\n- Heat\n- Dust\n- Age\n\nThe other is rare.", "partial_list"),
        (
            "You have 2 options:\n- Refund\n- Store credit\n- Or let me know if neither suits",
            "items_are_not_the_things",
        ),
        ("There are 3 files:\n- 2 images\n- 1 script", "items_are_not_the_things"),
        ("You have 12 alerts:\n- Disk\n- Memory\n- Queue", "evidence"),
        ("2 travellers:\n- Cabin: economy\n- Bags: 1\n- Insurance: no", "no_claim"),
        ("The trip takes 3 days:\n- Museum\n- Beach\n- Market\n- Castle", "no_claim"),
        ("Find the share of the top four firms:\n- Add their sales\n- Divide\n- Round", "no_claim"),
        ("There are 3 pairs: (11, 110), (12, 60), (14, 35)", "no_claim"),
        ("Split among 4 friends:\n- Food\n- Wine\n- Tip", "no_claim"),
        ("There are 2 offices: Austin, TX, and Oslo.", "no_claim"),
    ],
)
def test_a_list_that_is_not_plainly_what_is_counted_refutes_nothing(response, reason):
    assert outcomes(PROMPT, response) == {reason}
    assert faults(PROMPT, response) == []


def test_a_count_that_a_tool_gave_may_head_a_shorter_list():
    prompt = with_tool("What is open?", {"open": 4})
    assert outcomes(prompt, "You have 4 tickets:\n- Login\n- Export\n- Refund") == {"partial_list"}


@pytest.mark.parametrize(
    ("question", "result", "response", "outcome"),
    [
        ("How many tickets does Billing have?", {"tickets": TICKETS}, "Billing has 6 tickets.", "holds"),
        ("How many tickets does Billing have?", {"tickets": TICKETS}, "Billing has 8 tickets.", "evidence"),
        ("How many tickets are there?", {"total": 412, "rows": TICKETS}, "There are 6 tickets.", "evidence"),
        ("How many tickets are there?", {"total": 412, "rows": TICKETS}, "There are 412 tickets.", "holds"),
        ("How many tickets are urgent?", {"tickets": TICKETS}, "2 tickets are urgent.", "no_claim"),
        ("How many pens are there?", [{"box": "a", "n": 40}, {"box": "b", "n": 25}], "There are 65 pens.", "no_claim"),
    ],
)
def test_a_count_of_a_tools_rows_is_only_evidence(question, result, response, outcome):
    assert outcomes(with_tool(question, result), response) == {outcome}
