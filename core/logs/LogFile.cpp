#include "core/logs/LogFile.h"

#include "core/base/Error.h"
#include "core/base/Files.h"
#include "core/base/Platform.h"

#include <QFileInfo>

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>

namespace rockyard {
namespace {

constexpr std::size_t blockBytes = 262'144;
constexpr qint64 blockRows = 2048;
// A progress bar is one row however often it is redrawn, up to this.
constexpr std::size_t longestRowBytes = 1'000'000;
// A bar below another is drawn on the next line, and then the cursor goes back up.
constexpr std::string_view cursorUp = "\x1b[A";

Error logFileError(const QString& path)
{
    return {tr("Can't keep the log in %1: %2.").arg(QFileInfo(path).path(), qt_error_string(errno)),
            tr("Check that folder's permissions and free space. The host still has the whole log.")};
}

Descriptor namelessFile(const QString& path)
{
    QByteArray name = QFile::encodeName(path + ".XXXXXX");
    Descriptor file = uniqueFile(name);
    if (!file.isOpen()) {
        throw logFileError(path);
    }
    unlink(name.constData());
    return file;
}

Descriptor claimFile(const QString& path)
{
    ensureFolder(QFileInfo(path).path());
    Descriptor file(open(QFile::encodeName(path).constData(), O_RDWR | O_CREAT | O_CLOEXEC, 0600));
    if (!file.isOpen() || flock(file.get(), LOCK_EX | LOCK_NB) != 0) {
        return namelessFile(path);
    }
    futimens(file.get(), nullptr); // Copies are dropped in the order of their last use.
    return file;
}

} // namespace

std::string_view LogBlock::textOf(std::size_t index) const
{
    return std::string_view(bytes).substr(startOf(index), startOf(index + 1) - startOf(index));
}

LogFile::LogFile(const QString& path, const Job& job)
    : m_path(path), m_text(claimFile(path)), m_index(namelessFile(path)), m_reader(job)
{
}

void LogFile::load(const std::function<void()>& grew, const std::stop_token& stop)
{
    std::string buffer(blockBytes, '\0');
    for (ssize_t count = 0; (count = pread(m_text.get(), buffer.data(), buffer.size(), m_indexedBytes)) > 0;) {
        throwIfStopped(stop);
        index({buffer.data(), static_cast<std::size_t>(count)});
        grew();
    }
}

void LogFile::append(QByteArrayView bytes)
{
    writeAt(m_text, bytes.data(), bytes.size(), m_indexedBytes);
    index({bytes.data(), static_cast<std::size_t>(bytes.size())});
}

void LogFile::index(std::string_view bytes)
{
    while (!bytes.empty()) {
        const std::size_t lineEnd = bytes.find('\n');
        const std::string_view piece = bytes.substr(0, lineEnd == std::string_view::npos ? lineEnd : lineEnd + 1);
        if (m_openBytes == 0 && lineEnd <= rowBytes && !bytes.substr(0, lineEnd).ends_with(cursorUp)) {
            m_indexedBytes += static_cast<qint64>(piece.size());
            closeRow(bytes.substr(0, lineEnd), true);
        } else {
            indexSlowly(piece);
        }
        bytes.remove_prefix(piece.size());
    }
    publish();
}

void LogFile::indexSlowly(std::string_view piece)
{
    const auto close = [this](bool endsLine) {
        closeRow(m_openStart, endsLine);
        m_openStart.clear();
        m_openBytes = m_sinceReturn = 0;
    };
    for (const char byte : piece) {
        const bool isInsideCharacter = (static_cast<unsigned char>(byte) & 0xc0U) == 0x80;
        if (byte != '\n' &&
            (m_sinceReturn >= rowBytes + (isInsideCharacter ? 3 : 0) || m_openBytes >= longestRowBytes)) {
            close(false);
        }
        ++m_indexedBytes;
        const bool wentUp = m_ofCursorUp == cursorUp.size();
        m_ofCursorUp = !wentUp && byte == cursorUp[m_ofCursorUp] ? m_ofCursorUp + 1 : std::size_t{byte == cursorUp[0]};
        if (byte == '\n' && (!wentUp || m_openBytes >= longestRowBytes)) {
            close(true);
            continue;
        }
        if (m_openBytes++ < rowBytes) {
            m_openStart += byte;
        }
        m_sinceReturn = byte == '\r' ? 0 : m_sinceReturn + 1;
    }
}

void LogFile::closeRow(std::string_view text, bool endsLine)
{
    const LinePlace place = m_continued ? *m_continued : m_reader.read(text);
    m_continued = endsLine ? std::nullopt : std::optional(place);
    m_newRows.push_back({static_cast<quint64>(m_indexedBytes), place.step, static_cast<quint64>(place.kind)});
}

void LogFile::publish()
{
    writeAt(m_index, m_newRows.data(), m_newRows.size() * sizeof(LogRow),
            m_state.closedRows * static_cast<qint64>(sizeof(LogRow)));
    const std::scoped_lock lock(m_mutex);
    for (const LogRow row : m_newRows) {
        if (m_runs.empty() || m_runs.back().step != row.step) {
            m_runs.push_back({m_state.closedRows, row.step});
        }
        ++m_state.closedRows;
    }
    m_newRows.clear();
    m_state.size = m_indexedBytes;
    m_state.closedBytes = m_indexedBytes - static_cast<qint64>(m_openBytes);
    m_state.openStep = m_continued ? m_continued->step : m_reader.guessStep(m_openStart);
    m_state.failedStep = m_reader.failedStep();
}

LogFile::State LogFile::state() const
{
    const std::scoped_lock lock(m_mutex);
    return m_state;
}

qint64 LogFile::size() const
{
    return state().size;
}

qint64 LogFile::rowCount() const
{
    const State now = state();
    return now.closedRows + (now.size > now.closedBytes ? 1 : 0);
}

qint64 LogFile::closedRowCount() const
{
    return state().closedRows;
}

int LogFile::failedStep() const
{
    return state().failedStep;
}

int LogFile::stepOfOpenRow() const
{
    return state().openStep;
}

std::vector<StepRun> LogFile::runsFrom(std::size_t first) const
{
    const std::scoped_lock lock(m_mutex);
    return {m_runs.begin() + static_cast<std::ptrdiff_t>(std::min(first, m_runs.size())), m_runs.end()};
}

/// Gives the first row's first byte.
qint64 LogFile::readRows(qint64 firstRow, qint64 endRow, std::vector<LogRow>& rows) const
{
    constexpr auto entryBytes = static_cast<qint64>(sizeof(LogRow));
    const State now = state();
    LogRow before;
    if (firstRow > 0) {
        readAt(m_index, &before, sizeof before, (firstRow - 1) * entryBytes);
    }
    rows.resize(std::max<qint64>(std::min(endRow, now.closedRows) - firstRow, 0));
    readAt(m_index, rows.data(), rows.size() * sizeof(LogRow), firstRow * entryBytes);
    if (endRow > now.closedRows) {
        rows.push_back({static_cast<quint64>(now.size), now.openStep, 0});
    }
    return static_cast<qint64>(before.end);
}

void LogFile::read(qint64 firstRow, qint64 endRow, LogBlock& block) const
{
    block.firstRow = firstRow;
    block.firstByte = readRows(firstRow, std::min(endRow, firstRow + blockRows), block.rows);
    while (block.rows.size() > 1 && block.startOf(block.rows.size()) > 4 * blockBytes) {
        block.rows.resize(block.rows.size() / 2);
    }
    block.bytes.resize(block.startOf(block.rows.size()));
    readAt(m_text, block.bytes.data(), block.bytes.size(), block.firstByte);
}

std::string LogFile::readForShowing(qint64 row, LogRow& entry) const
{
    constexpr qint64 head = 64;
    constexpr qint64 tail = 2 * qint64{rowBytes};
    std::vector<LogRow> rows;
    const qint64 start = readRows(row, row + 1, rows);
    entry = rows.front();
    const auto end = static_cast<qint64>(entry.end);
    std::string bytes(std::min(end - start, head + tail), '\0');
    readAt(m_text, bytes.data(), bytes.size(), start);
    if (end - start > head + tail) {
        readAt(m_text, bytes.data() + head, tail, end - tail);
    }
    return bytes;
}

void LogFile::readAt(const Descriptor& file, void* target, std::size_t count, qint64 offset) const
{
    if (pread(file.get(), target, count, offset) != static_cast<ssize_t>(count)) {
        throw logFileError(m_path);
    }
}

void LogFile::writeAt(const Descriptor& file, const void* source, std::size_t count, qint64 offset) const
{
    for (std::size_t done = 0; done < count;) {
        const ssize_t written = pwrite(file.get(), static_cast<const char*>(source) + done, count - done,
                                       offset + static_cast<qint64>(done));
        if (written <= 0) {
            throw logFileError(m_path);
        }
        done += written;
    }
}

} // namespace rockyard
