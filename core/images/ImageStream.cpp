#include "core/images/ImageStream.h"

#include "core/base/LogFilter.h"
#include "core/base/Scripts.h"
#include "core/base/Task.h"

namespace rockyard {
namespace {

// All receivers share one stream, so one that takes nothing for this long is dropped.
constexpr auto longestPause = std::chrono::minutes(5);

struct MeasuredLink {
    QStringList tools{"zstd", "gzip"};
    double bytesPerSecond = std::numeric_limits<double>::infinity();
};

MeasuredLink measureLink(Connection& connection, qint64 bytesUp, qint64 bytesDown, const std::stop_token& stop)
{
    const Channel channel = connection.open({hostScript("images/measure-link"), {QString::number(bytesDown)}});
    QByteArray tools;
    Output output;
    while (!tools.contains('\n') && !output.status) {
        output = channel->read(stop);
        tools += output.out;
    }
    const auto start = Clock::now();
    static const QByteArray filler(256'000, 0);
    for (qint64 sent = 0; sent < bytesUp; sent += filler.size()) {
        channel->write(filler);
        channel->waitForRoom(stop);
    }
    channel->closeInput();
    while (!channel->read(stop).status) {
    }
    return {QString(tools).simplified().split(' '),
            static_cast<double>(bytesUp + bytesDown) / std::chrono::duration<double>(Clock::now() - start).count()};
}

Compression settleCompression(const HostSession& sender, const std::vector<HostSession>& receivers, qint64 imageBytes,
                              const QString& wish, const std::stop_token& stop)
{
    if (wish == "none") {
        return {};
    }
    const qint64 sample = wish == "auto" ? std::clamp<qint64>(imageBytes / 50, 1 << 19, 16 << 20) : 0;
    const MeasuredLink down = measureLink(*sender.connection, 0, sample, stop);
    // At the same time, since they share this computer's uplink.
    const std::vector<MeasuredLink> up = mapConcurrently(receivers, [&](const HostSession& host) {
        try {
            return measureLink(*host.connection, sample, 0, stop);
        } catch (const Error&) {
            return MeasuredLink(); // The stream meets the same trouble, and reports it.
        }
    });
    MeasuredLink all{.bytesPerSecond = down.bytesPerSecond};
    for (const MeasuredLink& link : up) {
        all.bytesPerSecond = std::min(all.bytesPerSecond, link.bytesPerSecond);
        all.tools.removeIf([&link](const QString& tool) { return !link.tools.contains(tool); });
    }
    return chooseCompression(wish, all.bytesPerSecond, down.tools, all.tools);
}

class Receiver {
public:
    Receiver(const HostSession& host, const QStringList& loading)
        : m_name(host.facts.hostName),
          m_channel(host.connection->open({hostScript("images/load"), loading + host.facts.requireEngine().command}))
    {
    }

    const QString& name() const { return m_name; }
    bool isOpen() const { return m_channel != nullptr; }
    void drop() { m_channel.reset(); }
    void take(const QByteArray& bytes) const { m_channel->write(bytes); }
    void endInput() const { m_channel->closeInput(); }

    void catchUp(const std::stop_token& stop)
    {
        if (!m_channel->waitForRoom(stop, Clock::now() + longestPause)) {
            throwIfStopped(stop);
            throw Error(tr("%1 has accepted no data for five minutes.").arg(m_name),
                        tr("Check its engine and its disk, then copy again."));
        }
        if (m_channel->hasEnded()) {
            awaitId(stop);
        }
    }

    QString awaitId(const std::stop_token& stop)
    {
        Output output;
        while (!output.status) {
            output = m_channel->read(stop);
            m_said = (m_said + output.out + output.err).right(4000);
        }
        static const QRegularExpression loaded("Loaded image[^:]*: .*([0-9a-f]{64})");
        const QRegularExpressionMatch match = loaded.match(m_said);
        if (output.status != 0 || !match.hasMatch()) {
            throw loadFailure(m_name, plainText(m_said));
        }
        return match.captured(1);
    }

private:
    QString m_name;
    Channel m_channel;
    QByteArray m_said;
};

class ImageStream {
public:
    ImageStream(const HostSession& sender, const ImageFacts& image, Omission omission, Compression compression,
                Deliveries& deliveries)
        : m_sender(sender), m_image(image), m_omission(std::move(omission)), m_compression(std::move(compression)),
          m_deliveries(deliveries)
    {
    }

    QStringList sendTo(const std::vector<HostSession>& hosts, const std::stop_token& stop)
    {
        const QStringList loading{m_compression.unpacker,
                                  copyKey(m_sender, m_image),
                                  QString::number(m_image.archiveBytes),
                                  m_omission.spools.join('\n'),
                                  m_omission.placeholders.join(' '),
                                  m_omission.lender,
                                  m_omission.borrowed.join(' '),
                                  QString::number(m_omission.largestBorrowed)};
        for (const HostSession& host : hosts) {
            m_receivers.emplace_back(host, loading);
        }
        tell(tr("%1 is packing the image").arg(m_sender.facts.hostName), {});
        const qint64 sent = pump(stop);
        forEachOpen([&](Receiver& each) {
            m_deliveries.change(each.name(), [sent](Delivery& delivery) { delivery.bytesSent += sent; });
        });
        forEachOpen(&Receiver::endInput);
        tell(tr("Unpacking"), {});
        QStringList ids(std::ssize(hosts));
        forEachOpen([&](Receiver& receiver) { ids[&receiver - m_receivers.data()] = receiver.awaitId(stop); });
        return ids;
    }

private:
    void forEachOpen(const std::function<void(Receiver&)>& work)
    {
        for (Receiver& receiver : m_receivers) {
            if (receiver.isOpen() && !m_deliveries.attempt(receiver.name(), [&] { work(receiver); })) {
                receiver.drop();
            }
        }
    }

    void tell(const QString& text, std::optional<double> share)
    {
        forEachOpen([&](Receiver& each) { m_deliveries.set(each.name(), Delivery::State::Copying, text, share); });
    }

    void tellProgress(qint64 sent, const QByteArray& senderSaid)
    {
        static const QRegularExpression counted(R"((\d+) bytes[^\r]*\z)");
        const bool isPacked = !m_compression.packer.isEmpty();
        if (!m_omission.omitted.isEmpty()) {
            tell(tr("%1 sent of the layers that it lacks").arg(formatBytes(sent)), {});
            return;
        }
        const qint64 read = isPacked ? counted.match(senderSaid).captured(1).toLongLong() : sent;
        // Where the engine saves packed layers, a byte of the archive stands for several of the image.
        const double share =
            std::min(static_cast<double>(read) / static_cast<double>(std::max<qint64>(m_image.archiveBytes, 1)), 1.0);
        QString text = formatBytes(sent) + " sent";
        if (read > 0) {
            text = tr("%1 of %2")
                       .arg(formatBytes(qRound64(share * static_cast<double>(m_image.bytes))),
                            formatBytes(m_image.bytes)) +
                   (isPacked ? tr(", as %1 with %2").arg(formatBytes(sent), m_compression.packer.section(' ', 0, 0))
                             : QString());
        }
        tell(text, read > 0 ? std::optional(share) : std::nullopt);
    }

    /// Gives the bytes that it has sent.
    qint64 pump(const std::stop_token& stop)
    {
        const Channel source = m_sender.connection->open(
            {hostScript("images/send"), QStringList{m_compression.packer, m_image.id, m_omission.omitted.join(' ')} +
                                            m_sender.facts.requireEngine().command});
        source->closeInput();
        QByteArray said;
        qint64 sent = 0;
        Output output;
        for (auto nextWord = Clock::now(); !output.status;) {
            if (std::ranges::none_of(m_receivers, &Receiver::isOpen)) {
                return sent;
            }
            output = source->read(stop);
            said = (said + output.err).right(4000);
            sent += output.out.size();
            forEachOpen([&output](Receiver& receiver) { receiver.take(output.out); });
            forEachOpen([&stop](Receiver& receiver) { receiver.catchUp(stop); });
            if (sent > 0 && Clock::now() >= nextWord) {
                nextWord = Clock::now() + std::chrono::milliseconds(250);
                tellProgress(sent, said);
            }
        }
        if (output.status != 0 || said.contains("@@ failed")) {
            throw Error(tr("The engine on %1 could not pack the image.").arg(m_sender.facts.hostName),
                        tr("Correct the problem in the engine's message, then copy again."),
                        plainText(said).section("@@ failed", 0, 0).section('\n', -8));
        }
        return sent;
    }

    const HostSession& m_sender;
    const ImageFacts& m_image;
    const Omission m_omission;
    const Compression m_compression;
    Deliveries& m_deliveries;
    std::vector<Receiver> m_receivers;
};

} // namespace

Error loadFailure(const QString& hostName, const QString& said)
{
    return {tr("The engine on %1 could not load the image.").arg(hostName),
            said.contains("o space left") ? tr("Free some space there, then copy again.")
                                          : tr("Correct the problem in the engine's message, then copy again."),
            said.section('\n', -8)};
}

Compression chooseCompression(const QString& wish, double bytesPerSecond, const QStringList& senderTools,
                              const QStringList& receiversTools)
{
    struct Method {
        const char* kind;
        const char* packer;
        double paysBelow; ///< Well under what it packs in a second.
    };
    for (const auto& [kind, packer, paysBelow] :
         {Method{"zstd", "zstd -q -1 -T0", 60e6}, {"gzip", "pigz -1", 40e6}, {"gzip", "gzip -1", 15e6}}) {
        const bool isThere = senderTools.contains(QString(packer).section(' ', 0, 0)) && receiversTools.contains(kind);
        if (isThere && (wish == kind || (wish == "auto" && bytesPerSecond < paysBelow))) {
            return {packer, QString(kind) + " -d -c"};
        }
    }
    if (wish != "auto" && wish != "none") {
        throw Error(tr("Not all of these hosts have %1.").arg(wish),
                    tr("Let Rockyard choose the compression (--compress auto)."));
    }
    return {};
}

QStringList streamImage(const HostSession& sender, const ImageFacts& image, const std::vector<HostSession>& receivers,
                        const Omission& omission, const QString& compression, Deliveries& deliveries,
                        const std::stop_token& stop)
{
    // Timing the links must not cost more than the few layers that are left.
    const qint64 bytes = omission.omitted.isEmpty() ? image.archiveBytes : 0;
    return ImageStream(sender, image, omission, settleCompression(sender, receivers, bytes, compression, stop),
                       deliveries)
        .sendTo(receivers, stop);
}

} // namespace rockyard
