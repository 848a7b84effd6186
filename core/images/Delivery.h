#pragma once

#include "core/base/Error.h"

#include <QHash>
#include <QStringList>

#include <functional>
#include <mutex>
#include <optional>

namespace rockyard {

/// How far one host is from having an image.
struct Delivery {
    enum class State { Waiting, Building, Copying, Built, Copied, Present, Failed };

    QString host;
    State state = State::Waiting;
    QString text;
    std::optional<double> share; ///< From 0 to 1.
    QStringList targets;
    QString job;   ///< The build that makes its image, on whichever host.
    QString image; ///< Once it is there.
    std::optional<Error> error;
    bool isNameTaken = false; ///< It failed only for that, and would go on if the user agreed.
    qint64 bytesSent = 0;     ///< Through this computer.

    bool hasEnded() const { return state >= State::Built; }
    QString stateName() const;
};

/// It is called on any thread, one call at a time.
using DeliveryReport = std::function<void(const Delivery&)>;

/// The state of every host in a build or a copy. Any thread may use it.
class Deliveries {
public:
    Deliveries(const QStringList& hosts, DeliveryReport report);

    void change(const QString& host, const std::function<void(Delivery&)>& edit);
    void set(const QString& host, Delivery::State state, const QString& text, std::optional<double> share = {});
    /// Of those among `hosts` that have not ended.
    void fail(const QStringList& hosts, const Error& error);
    /// An Error fails that host alone, and gives false.
    bool attempt(const QString& host, const std::function<void()>& work);
    std::vector<Delivery> all() const;

private:
    mutable std::mutex m_mutex;
    std::vector<Delivery> m_hosts;
    QHash<QString, std::size_t> m_places;
    DeliveryReport m_report;
};

/// "3 of 4 hosts have the image".
QString summarise(const std::vector<Delivery>& deliveries);

} // namespace rockyard
