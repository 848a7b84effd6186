#include "ui/hosts/HostRows.h"

#include "core/backends/Engine.h"
#include "core/backends/EngineProbe.h"

namespace rockyard {

Cell HostRows::questionCell(LoginQuestion::Kind kind)
{
    if (kind == LoginQuestion::Kind::HostKey) {
        return {tr("Confirm its key"), Tone::Warning};
    }
    if (kind == LoginQuestion::Kind::Passphrase) {
        return {tr("Needs passphrase"), Tone::Warning};
    }
    return {kind == LoginQuestion::Kind::Password ? tr("Needs password") : tr("Needs login"), Tone::Warning};
}

Cell HostRows::stateCell(const HostBoard::Entry& entry)
{
    const ProbeResult& result = entry.result;
    if (result.unreachable) {
        return {tr("Unreachable"), entry.probing ? Tone::Busy : Tone::Bad};
    }
    if (entry.probing) {
        return {tr("Checking…"), Tone::Busy};
    }
    if (result.question) {
        return questionCell(result.question->kind);
    }
    if (!result.facts) {
        return {tr("Can't log in"), Tone::Bad};
    }
    if (result.facts->mayBeLoginNode() && !result.facts->engine) {
        return {tr("Has Slurm"), Tone::Info};
    }
    if (const auto& problem = result.facts->engineProblem) {
        if (hasTimedOut(*problem)) {
            return {tr("Engine not answering"), Tone::Warning};
        }
        return {problem->detail().isEmpty() ? tr("No engine") : tr("Can't use its engine"), Tone::Warning};
    }
    if (std::ranges::any_of(result.health, &HealthIssue::blocks)) {
        return {tr("Needs a fix"), Tone::Warning};
    }
    const bool warns = !result.health.empty() || result.use.countFaulty(*result.facts) > 0 ||
                       checkReservation(entry.host, QDateTime::currentDateTimeUtc());
    return {tr("Ready"), warns ? Tone::Warning : Tone::Good};
}

Row HostRows::rowOf(const HostBoard::Entry& entry)
{
    Row made{entry.host.name, {{entry.host.name}, stateCell(entry), {}, {}, {}, {}, {entry.host.tags.join(", ")}}};
    const auto& facts = entry.result.facts;
    if (!facts) {
        return made;
    }
    const qint64 gpus = std::ssize(facts->wholeGpus());
    made.cells[2] = {facts->gpuSummary(), Tone::Plain, gpus};
    if (const int free = entry.result.use.countFree(*facts); gpus > 0) {
        made.cells[3] = {tr("%1 of %2 free").arg(free).arg(gpus), Tone::Plain, free};
        if (const int faulty = entry.result.use.countFaulty(*facts); faulty > 0) {
            made.cells[3] = {tr("%1 of %2 free, %3 faulty").arg(free).arg(gpus).arg(faulty), Tone::Bad, free};
        }
    }
    if (const GpuCount count = facts->cluster.value_or(Cluster()).gpus; count.all > 0) {
        made.cells[2].amount = count.all;
        made.cells[3] = {tr("%1 of %2 free").arg(count.free).arg(count.all), Tone::Plain, count.free};
    }
    if (const std::optional<EngineFacts>& engine = facts->engine) {
        made.cells[4] = {describeEngine(*engine)};
        made.cells[5] = {formatBytes(engine->freeBytes), Tone::Plain, engine->freeBytes};
    }
    return made;
}

QStringList HostRows::headings()
{
    return {tr("Name"), tr("State"), tr("GPUs"), tr("Availability"), tr("Engine"), tr("Free disk"), tr("Tags")};
}

std::vector<Row> HostRows::matching(const HostBoard& board, const QString& query)
{
    const bool sameQuery = std::exchange(m_query, query) == query;
    const HostFilter filter(query);
    std::vector<Row> rows;
    rows.reserve(board.entries().size());
    for (const HostBoard::Entry& entry : board.entries()) {
        Made& made = m_rows[entry.host.name];
        if (made.revision != entry.revision) {
            made = {entry.revision, rowOf(entry)};
        }
        if (!sameQuery || !made.matches) {
            made.matches = filter.accepts(entry.host, entry.result, made.row.cells[1].text);
        }
        if (made.matches == true) {
            rows.push_back(made.row);
        }
    }
    return rows;
}

} // namespace rockyard
