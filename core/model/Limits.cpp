#include "core/model/Limits.h"

#include "core/base/Error.h"

#include <cmath>

namespace rockyard {

qint64 bytesOfSize(const QString& text)
{
    static const QRegularExpression form(R"(\A(\d{1,15}(?:\.\d+)?) ?([kmgt]?)i?b?\z)");
    const QRegularExpressionMatch size = form.match(text.toLower());
    const qsizetype power = size.capturedLength(2) == 0 ? 0 : QString("kmgt").indexOf(size.captured(2)) + 1;
    const double bytes = std::ldexp(size.captured(1).toDouble(), static_cast<int>(power) * 10);
    return bytes < 1e18 ? static_cast<qint64>(bytes) : 0;
}

void requireLimit(const QString& name, const QString& value)
{
    static const QStringList names{"cpus", "memory", "memlock", "stack",  "nofile",    "nproc",
                                   "core", "cpu",    "data",    "fsize",  "locks",     "msgqueue",
                                   "nice", "rss",    "rtprio",  "rttime", "sigpending"};
    static const QRegularExpression count(R"(\A\d{1,4}(\.\d{1,2})?\z)");
    static const QRegularExpression ulimit(R"(\A(-1|unlimited|\d{1,18})(:(?1))?\z)");
    if (!names.contains(name)) {
        throw Error(tr("'%1' is not a limit.").arg(name.left(80)), suggestion(name, names));
    }
    const auto require = [&](bool holds, const QString& advice) {
        if (!holds) {
            throw Error(tr("The limit %1 can't be '%2'.").arg(name, value.left(80)), advice);
        }
    };
    if (name == "cpus") {
        require(value.contains(count) && value.toDouble() > 0, tr("Give a number of processors, such as 8."));
    } else if (name == "memory") {
        require(bytesOfSize(value) >= 6 << 20, tr("Give a size of 6m or more with its unit, such as 64g."));
    } else {
        require(value.contains(ulimit), tr("Give a whole number, 'unlimited', or SOFT:HARD. Sizes are in bytes."));
    }
}

Limits readLimits(const TextMap& limits)
{
    Limits read;
    for (const auto& [name, value] : limits.asKeyValueRange()) {
        requireLimit(name, value);
        if (name == "cpus") {
            read.cpus = value.toDouble();
        } else if (name == "memory") {
            read.memoryBytes = bytesOfSize(value);
        } else {
            read.ulimits[name] =
                QString(value.section(':', 0, 0) + ':' + value.section(':', -1)).replace("unlimited", "-1");
        }
    }
    return read;
}

} // namespace rockyard
