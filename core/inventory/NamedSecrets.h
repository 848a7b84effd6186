#pragma once

#include "core/inventory/Services.h"
#include "core/model/Recipe.h"

/// The secrets that recipes and launches name. The keychain may ask to be unlocked, so call these on a worker thread.
namespace rockyard {

void requireSecretName(const QString& name);

/// False when there is no keychain, and the value lasts only as long as the program.
bool keepNamedSecret(Services& services, const QString& name, const QString& value, const std::stop_token& stop);
void forgetNamedSecret(Services& services, const QString& name, const std::stop_token& stop);
bool hasNamedSecret(Services& services, const QString& name, const std::stop_token& stop);

/// By name. Throws an Error for the first that has no value.
TextMap readNamedSecrets(Services& services, const QStringList& names, const std::stop_token& stop);

/// A sed script that blanks the values out of a log.
QString maskingScript(const TextMap& secrets);
/// The texts that it blanks out.
QStringList maskedPieces(const TextMap& secrets);

} // namespace rockyard
