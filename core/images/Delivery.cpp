#include "core/images/Delivery.h"

#include "core/images/ImageNames.h"

namespace rockyard {

QString Delivery::stateName() const
{
    static const QStringList names{"waiting", "building", "copying", "built", "copied", "present", "failed"};
    return names.at(static_cast<qsizetype>(state));
}

Deliveries::Deliveries(const QStringList& hosts, DeliveryReport report) : m_report(std::move(report))
{
    for (const QString& host : hosts) {
        m_places[host] = m_hosts.size();
        m_report(m_hosts.emplace_back(Delivery{host}));
    }
}

void Deliveries::change(const QString& host, const std::function<void(Delivery&)>& edit)
{
    const std::scoped_lock lock(m_mutex);
    Delivery& delivery = m_hosts.at(m_places.value(host));
    edit(delivery);
    m_report(delivery);
}

void Deliveries::set(const QString& host, Delivery::State state, const QString& text, std::optional<double> share)
{
    change(host, [&](Delivery& delivery) {
        delivery.state = state;
        delivery.text = text;
        delivery.share = share;
    });
}

void Deliveries::fail(const QStringList& hosts, const Error& error)
{
    for (const QString& host : hosts) {
        change(host, [&error](Delivery& delivery) {
            if (!delivery.hasEnded()) {
                delivery.state = Delivery::State::Failed;
                delivery.text = error.summary();
                delivery.share.reset();
                delivery.error = error;
                delivery.isNameTaken = dynamic_cast<const ImageNameTaken*>(&error) != nullptr;
            }
        });
    }
}

bool Deliveries::attempt(const QString& host, const std::function<void()>& work)
{
    try {
        work();
        return true;
    } catch (const Error& error) {
        fail({host}, error);
        return false;
    }
}

std::vector<Delivery> Deliveries::all() const
{
    const std::scoped_lock lock(m_mutex);
    return m_hosts;
}

QString summarise(const std::vector<Delivery>& deliveries)
{
    const auto served =
        std::ranges::count_if(deliveries, [](const Delivery& each) { return each.hasEnded() && !each.error; });
    const QString several = served == 1 ? tr("%1 of %2 hosts has the image") : tr("%1 of %2 hosts have the image");
    return (deliveries.size() == 1 ? tr("%1 of %2 host has the image") : several).arg(served).arg(deliveries.size());
}

} // namespace rockyard
