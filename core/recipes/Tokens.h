#pragma once

#include <QString>

/// Tells values that must stay out of recipes, images and messages.
namespace rockyard {

/// For a variable or a flag: HF_TOKEN and --api-key, but not MAX_TOKENS.
bool isNamedLikeSecret(const QString& name);
/// By a well-known form anywhere in it, or credentials in a URL.
bool holdsKnownToken(const QString& text);
/// Also guesses, from the name and from how random the value is.
bool looksLikeSecret(const QString& name, const QString& value);
/// With stars for known tokens, and for what a secret's name is given.
QString withoutTokens(const QString& text);

} // namespace rockyard
