"""Icons, stop words, samples and the topics of the schemes."""
