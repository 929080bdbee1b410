"""The release. A model that another release saved is trained again."""

VERSION = "2.0.0"
