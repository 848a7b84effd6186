#pragma once

#include "core/base/Task.h"
#include "core/bisect/Bisection.h"

#include <QSet>

namespace rockyard {

/// This computer's searches. It carries on those that no other program does.
class BisectionBoard : public QObject {
    Q_OBJECT
public:
    BisectionBoard(Services& services, QObject* parent);

    const std::vector<Bisection>& all() const { return m_all; }
    const Bisection* find(const QString& id) const;

    void take(const Bisection& bisection);
    void carryOn(const QString& id);
    void stop(const QString& id);
    void remove(const QString& id, bool withJobs);

Q_SIGNALS:
    void changed();
    /// Or paused.
    void ended(const rockyard::Bisection& bisection);
    void failed(const rockyard::Error& error);

private:
    void reload();

    Services& m_services;
    std::vector<Bisection> m_all;
    std::map<QString, Task> m_carried; ///< By id, while this window works on it.
    Task m_reading;
};

} // namespace rockyard
