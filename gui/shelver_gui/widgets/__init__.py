"""Parts that any feature may use. They know nothing of projects."""
