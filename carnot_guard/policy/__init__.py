"""What to do about an answer: release, fix, retry or give up. Nothing here knows a framework or a provider."""
