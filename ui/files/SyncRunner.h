#pragma once

#include "core/base/Task.h"
#include "core/files/LiveSync.h"
#include "ui/widgets/Theme.h"

namespace rockyard {

/// Keeps one folder in sync with one host for as long as any tab holds it.
class SyncRunner : public QObject {
    Q_OBJECT
public:
    static std::shared_ptr<SyncRunner> shared(Services& services, const QString& host, const QString& folder);
    SyncRunner(Services& services, SyncRequest request);

    const SyncRequest& request() const { return m_request; }
    const SyncStatus& status() const { return m_status; }
    /// True if it goes on only once the user says so.
    bool isHeld() const { return m_isHeld; }
    /// The state in a word or three.
    std::pair<Tone, QString> brief() const;

    void pause();
    /// Also agrees to a size that it has been held for.
    void resume();
    void settle(const Paths& paths, Winner winner, const ErrorHandler& failed);

Q_SIGNALS:
    void changed();

private:
    void start();

    Services& m_services;
    SyncRequest m_request;
    SyncStatus m_status;
    Task m_task;
    bool m_isHeld = false;
};

} // namespace rockyard
