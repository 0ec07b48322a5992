"""The full-screen client, on Textual. Nothing else imports Textual."""
