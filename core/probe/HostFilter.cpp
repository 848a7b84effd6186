#include "core/probe/HostFilter.h"

#include "core/backends/Engine.h"
#include "core/model/Destination.h"

#include <QRegularExpression>

namespace rockyard {

HostFilter::HostFilter(const QString& query)
{
    static const QRegularExpression wish(R"((?:^| )(?:(\d{1,4})\+? ?[x×]? )?free(?= |$))");
    QString text = query.simplified().toLower();
    const QRegularExpressionMatch match = wish.match(text);
    if (match.hasMatch()) {
        m_leastFree = match.captured(1).isEmpty() ? 1 : match.captured(1).toInt();
        text.replace(match.capturedStart(), match.capturedLength(), ' ');
    }
    m_words = text.split(' ', Qt::SkipEmptyParts);
    if (match.hasMatch()) {
        m_words.removeIf([](const QString& word) {
            return QStringList{"host", "hosts", "with", "at", "least", "gpu", "gpus"}.contains(word);
        });
    }
}

bool HostFilter::accepts(const Host& host, const ProbeResult& probe, const QString& shown) const
{
    if (m_words.isEmpty() && m_leastFree == 0) {
        return true;
    }
    QString gpus;
    QString all =
        QStringList{host.name, formatDestination(host), probe.login.account, host.tags.join(' '), host.note, shown}
            .join(' ');
    if (probe.facts) {
        for (const Gpu& gpu : probe.facts->gpus) {
            gpus += QStringList{gpu.target, gpu.name, gpu.vendor, QString()}.join(' ');
        }
        const std::optional<EngineFacts>& engine = probe.facts->engine;
        all += ' ' + gpus + (engine ? describeEngine(*engine) : QString());
    }
    QStringList gpuWords;
    for (const QString& word : m_words) {
        if (!all.contains(word, Qt::CaseInsensitive)) {
            return false;
        }
        if (gpus.contains(word, Qt::CaseInsensitive)) {
            gpuWords << word;
        }
    }
    return m_leastFree == 0 || (probe.facts && probe.use.countFree(*probe.facts, gpuWords) >= m_leastFree);
}

} // namespace rockyard
