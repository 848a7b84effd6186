#pragma once

#include "core/base/Descriptor.h"
#include "core/logs/StepReader.h"

#include <mutex>
#include <set>
#include <stop_token>

namespace rockyard {

/// Indices of a job's steps. Empty for all of the log.
using StepSet = std::set<int>;

/// A line, or a piece of one that is too long to show as one.
struct LogRow {
    quint64 end : 48 = 0; ///< The byte after it, and after its line break.
    qint64 step : 14 = -1;
    quint64 kind : 2 = 0;

    bool is(LineKind wanted) const { return kind == static_cast<quint64>(wanted); }
    bool belongsTo(const StepSet& steps) const { return steps.empty() || steps.contains(static_cast<int>(step)); }
};

/// Neighbouring rows and their bytes.
struct LogBlock {
    qint64 firstRow = 0;
    qint64 firstByte = 0;
    std::vector<LogRow> rows;
    std::string bytes;

    std::size_t startOf(std::size_t index) const { return index == 0 ? 0 : rows[index - 1].end - firstByte; }
    /// With its line break, if it has one.
    std::string_view textOf(std::size_t index) const;
};

/// From `firstRow` up to the next run, all rows are of one step.
struct StepRun {
    qint64 firstRow : 48 = 0;
    qint64 step : 16 = -1;
};

/// This computer's copy of a job's log. Text and index both stay on disk, so memory does not grow with the log.
/// One thread appends, and any may read.
class LogFile {
public:
    static constexpr std::size_t rowBytes = 4096;

    /// Keeps the copy at `path`. While another reader has that, it makes one that goes when it is closed.
    LogFile(const QString& path, const Job& job);

    /// Indexes what an earlier reader left in the file. Comes before any append.
    void load(const std::function<void()>& grew, const std::stop_token& stop);
    /// Bytes may be cut anywhere.
    void append(QByteArrayView bytes);

    qint64 size() const;
    /// The last row may still grow.
    qint64 rowCount() const;
    /// Those that will not change any more.
    qint64 closedRowCount() const;
    int failedStep() const;
    std::vector<StepRun> runsFrom(std::size_t first) const;
    int stepOfOpenRow() const;

    /// Reads from `firstRow` on: at least one row, and no more than is quick.
    void read(qint64 firstRow, qint64 endRow, LogBlock& block) const;
    /// The bytes to show of one row. Of a long progress line, only its end.
    std::string readForShowing(qint64 row, LogRow& entry) const;

private:
    struct State {
        qint64 size = 0;
        qint64 closedRows = 0;
        qint64 closedBytes = 0;
        int openStep = -1;
        int failedStep = -1;
    };
    State state() const;
    qint64 readRows(qint64 firstRow, qint64 endRow, std::vector<LogRow>& rows) const;
    void index(std::string_view bytes);
    void indexSlowly(std::string_view piece);
    void closeRow(std::string_view text, bool endsLine);
    void publish();
    void readAt(const Descriptor& file, void* target, std::size_t count, qint64 offset) const;
    void writeAt(const Descriptor& file, const void* source, std::size_t count, qint64 offset) const;

    QString m_path;
    Descriptor m_text;
    Descriptor m_index;

    // The appending thread's own.
    StepReader m_reader;
    qint64 m_indexedBytes = 0;
    std::vector<LogRow> m_newRows;
    std::string m_openStart;
    std::size_t m_openBytes = 0;
    std::size_t m_sinceReturn = 0;
    std::size_t m_ofCursorUp = 0; ///< How many bytes of that sequence the last ones were.
    std::optional<LinePlace> m_continued;

    mutable std::mutex m_mutex;
    State m_state;
    std::vector<StepRun> m_runs;
};

} // namespace rockyard
