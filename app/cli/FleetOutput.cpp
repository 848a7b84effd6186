#include "app/cli/FleetOutput.h"

#include "app/cli/Console.h"
#include "app/cli/Login.h"
#include "core/base/Task.h"
#include "core/inventory/Inventory.h"

namespace rockyard::cli {

DeliveryReport deliveryNotes()
{
    struct Told {
        Delivery::State state = Delivery::State::Waiting;
        QString text;
        Clock::time_point at;
    };
    return [told = std::make_shared<QHash<QString, Told>>()](const Delivery& delivery) {
        Told& last = (*told)[delivery.host];
        const bool isDue = delivery.state != last.state || Clock::now() > last.at + std::chrono::seconds(3);
        if (isDue && delivery.text != last.text && !delivery.hasEnded()) {
            last = {delivery.state, delivery.text, Clock::now()};
            printNote(QString("%1: %2: %3").arg(delivery.host, delivery.stateName(), delivery.text));
        }
    };
}

int printDeliveries(const Context& context, const std::vector<Delivery>& deliveries)
{
    QList<QStringList> rows{{"HOST", "STATE", "IMAGE", "REMARK"}};
    QSet<QString> problems;
    for (const Delivery& delivery : deliveries) {
        rows << QStringList{delivery.host, delivery.stateName(), delivery.image, delivery.text};
        if (delivery.error && !problems.contains(delivery.text)) {
            problems << delivery.text;
            printError(*delivery.error);
        }
    }
    printResult(context,
                toJsonArray(deliveries,
                            [](const Delivery& each) {
                                return Json{{"host", each.host},          {"state", each.stateName()},
                                            {"ok", !each.error},          {"image", orNull(each.image)},
                                            {"remark", each.text},        {"targets", each.targets},
                                            {"job", orNull(each.job)},    {"error", each.error},
                                            {"bytesSent", each.bytesSent}};
                            }),
                rows);
    return problems.isEmpty() ? 0 : 1;
}

QStringList chosenHosts(const Context& context, const Receivers& receivers)
{
    const QStringList names = selectHosts(context.services, receivers.hosts, receivers.tags);
    const auto hasQuestion = [&context](const QString& name) {
        try {
            connectTo(context.services, name, context.stop);
            return 0;
        } catch (const Error& error) {
            return dynamic_cast<const Unanswered*>(&error) ? 1 : 0;
        }
    };
    const std::vector<QString> toTry = canAsk() ? std::vector(names.begin(), names.end()) : std::vector<QString>();
    const std::vector<int> questions = mapConcurrently(toTry, hasQuestion);
    for (std::size_t index = 0; index < toTry.size(); ++index) {
        try {
            if (questions[index] > 0) {
                settleLogin(context, toTry[index]);
            }
        } catch (const Error& error) {
            printError(error);
        }
    }
    return names;
}

} // namespace rockyard::cli
