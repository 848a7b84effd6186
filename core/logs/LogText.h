#pragma once

#include "core/logs/LogFile.h"

namespace rockyard {

/// A row as a terminal would leave it.
struct LogText {
    struct Colour {
        qsizetype start = 0;
        int index = -1; ///< Of the terminal's 256, or none. It holds until the next.
    };
    QString text;
    std::vector<Colour> colours;
    qsizetype prefixLength = 0; ///< Of BuildKit's step number and time.
    bool endsLine = false;
};

/// Bytes that are not UTF-8 become U+FFFD. Docker's legacy builder paints all of standard error bright red, which
/// would make every build look broken, so that colour can be dropped.
LogText readLogText(std::string_view bytes, bool dropBrightRed = false);

/// Calls `visit` with each row from `firstRow` up to `endRow` that belongs to `steps`, until it returns false.
void forEachRow(const LogFile& log, const StepSet& steps, qint64 firstRow, qint64 endRow,
                const std::function<bool(qint64 row, LogRow entry, std::string_view bytes)>& visit,
                const std::stop_token& stop);

struct TextPlace {
    qint64 row = 0;
    qsizetype column = 0;

    auto operator<=>(const TextPlace&) const = default;
};

/// The plain text between two places. Refuses more than a clipboard should take.
QString textBetween(const LogFile& log, const StepSet& steps, TextPlace from, TextPlace to,
                    const std::stop_token& stop);

/// The very bytes of those steps' rows.
void saveLog(const LogFile& log, const StepSet& steps, const QString& path, const std::stop_token& stop);

} // namespace rockyard
