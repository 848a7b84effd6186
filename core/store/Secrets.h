#pragma once

#include <QString>

#include <map>
#include <mutex>
#include <optional>
#include <stop_token>

namespace rockyard {

/// Secrets live in the desktop's keychain, or else in memory until the program ends. They are written nowhere else.
/// The keychain may ask to be unlocked, so call these on a worker thread.
class Secrets {
public:
    std::optional<QString> find(const QString& name, const std::stop_token& stop);
    /// True if finding it would have the keychain ask to be unlocked.
    bool wouldPrompt(const QString& name);
    void keepInMemory(const QString& name, const QString& value);
    /// False when there is no working keychain. The secret is then kept in memory only.
    bool keepInKeychain(const QString& name, const QString& value, const std::stop_token& stop);
    void forget(const QString& name, const std::stop_token& stop);

private:
    std::mutex m_mutex;
    std::map<QString, QString> m_memory;
};

} // namespace rockyard
