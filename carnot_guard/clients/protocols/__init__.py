"""The wire protocols, as JSON. The SDK wrappers and the gateway guardrail share them."""
