"""`verify` and `rank` take plain strings, so they work with any client."""

from carnot_guard import rank, verify

result = verify("What is 47 + 28?", "The answer is 76.")
print(result.verdict)
for check in result.checks:
    print(f"{check.claim} is {check.expected}, not {check.stated}")

best, *_ = rank("What is 47 + 28?", ["The answer is 76.", "The answer is 75.", "I am not sure."])
print("best:", best.response)
