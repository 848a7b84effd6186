#include "core/logs/LogText.h"

#include "core/base/Error.h"
#include "core/base/Files.h"
#include "core/base/LogFilter.h"

namespace rockyard {
namespace {

int colourAfter(int colour, const QString& parameters, bool dropBrightRed)
{
    const QStringList codes = QString(parameters).replace(':', ';').split(';');
    for (qsizetype index = 0; index < codes.size(); ++index) {
        const int code = codes[index].toInt();
        if (code == 0 || code == 39 || (code == 91 && dropBrightRed)) {
            colour = -1;
        } else if ((code >= 30 && code <= 37) || (code >= 90 && code <= 97)) {
            // Black and white would vanish in one theme or the other.
            colour = code % 10 == 0 || code % 10 == 7 ? -1 : code % 10;
        } else if (code == 38 || code == 48) {
            const bool indexed = codes.value(index + 1) == "5";
            const auto level = [&](int place) { return std::clamp(codes.value(index + place).toInt(), 0, 255) / 43; };
            if (code == 38) {
                colour = indexed ? codes.value(index + 2).toInt() : 16 + 36 * level(2) + 6 * level(3) + level(4);
            }
            index += indexed ? 2 : 4;
        }
    }
    return colour;
}

} // namespace

LogText readLogText(std::string_view bytes, bool dropBrightRed)
{
    LogText row{.endsLine = bytes.ends_with('\n')};
    bytes.remove_suffix(row.endsLine ? 1 : 0);
    row.prefixLength = static_cast<qsizetype>(outputStart(bytes));
    const QString text = QString::fromUtf8(
        LogFilter().feed(QByteArray::fromRawData(bytes.data(), static_cast<qsizetype>(bytes.size()))));
    int colour = -1;
    bool overwrite = false;
    for (qsizetype place = 0; place < text.size(); ++place) {
        if (text[place] == '\r' || text[place] == '\n') {
            overwrite = true;
        } else if (text[place] == '\x1b') {
            // The filter lets only whole colour sequences through.
            const qsizetype end = text.indexOf('m', place);
            colour = colourAfter(colour, text.mid(place + 2, end - place - 2), dropBrightRed);
            row.colours.push_back({row.text.size(), colour});
            place = end;
        } else {
            if (std::exchange(overwrite, false)) {
                row.text.truncate(row.prefixLength);
                row.colours = {{row.text.size(), colour}};
            }
            row.text += text[place];
        }
    }
    return row;
}

void forEachRow(const LogFile& log, const StepSet& steps, qint64 firstRow, qint64 endRow,
                const std::function<bool(qint64, LogRow, std::string_view)>& visit, const std::stop_token& stop)
{
    LogBlock block;
    for (qint64 row = firstRow; row < endRow;) {
        throwIfStopped(stop);
        log.read(row, endRow, block);
        for (std::size_t index = 0; index < block.rows.size(); ++index, ++row) {
            if (block.rows[index].belongsTo(steps) && !visit(row, block.rows[index], block.textOf(index))) {
                return;
            }
        }
    }
}

QString textBetween(const LogFile& log, const StepSet& steps, TextPlace from, TextPlace to, const std::stop_token& stop)
{
    constexpr qsizetype mostCharacters = 16'000'000;
    QString text;
    const auto add = [&](qint64 row, LogRow, std::string_view bytes) {
        const LogText shown = readLogText(bytes);
        text += shown.text.left(row == to.row ? to.column : -1).mid(row == from.row ? from.column : 0);
        text += row < to.row && shown.endsLine ? "\n" : "";
        if (text.size() > mostCharacters) {
            throw Error(tr("The selection is longer than the limit of 16 million characters."),
                        tr("Select less, or save the log as a file."));
        }
        return true;
    };
    forEachRow(log, steps, from.row, std::min(to.row + 1, log.rowCount()), add, stop);
    return text;
}

void saveLog(const LogFile& log, const StepSet& steps, const QString& path, const std::stop_token& stop)
{
    writeFile(path, [&](QIODevice& file) {
        const auto write = [&file](qint64, LogRow, std::string_view bytes) {
            return file.write(bytes.data(), static_cast<qint64>(bytes.size())) >= 0;
        };
        forEachRow(log, steps, 0, log.rowCount(), write, stop);
    });
}

} // namespace rockyard
