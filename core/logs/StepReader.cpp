#include "core/logs/StepReader.h"

#include "core/model/HostFacts.h"
#include "core/model/JobFormat1.h"

#include <QRegularExpression>

namespace rockyard {
namespace {

constexpr int mostVertices = 100'000;

bool isDigit(char byte)
{
    return byte >= '0' && byte <= '9';
}

QString textOfLine(std::string_view line)
{
    return QString::fromUtf8(line.data(), static_cast<qsizetype>(line.size()));
}

// Podman quotes a step with other spacing, and without the brackets and quotes of its JSON form.
QString lettersOf(QString text)
{
    return text.removeIf([](QChar character) { return !character.isLetterOrNumber(); });
}

/// The number in "#12 ", and where the rest starts. That is zero if the line has none.
std::pair<int, std::size_t> vertexOf(std::string_view line)
{
    int vertex = 0;
    std::size_t place = 1;
    if (!line.starts_with('#')) {
        return {};
    }
    for (; place < line.size() && isDigit(line[place]) && vertex < mostVertices; ++place) {
        vertex = vertex * 10 + (line[place] - '0');
    }
    const bool isWhole = place > 1 && place < line.size() && line[place] == ' ' && vertex < mostVertices;
    return {vertex, isWhole ? place + 1 : 0};
}

} // namespace

std::size_t outputStart(std::string_view line)
{
    const std::size_t start = vertexOf(line).second;
    std::size_t place = start;
    while (start > 0 && place < line.size() && (isDigit(line[place]) || line[place] == '.')) {
        ++place;
    }
    if (place == start || !isDigit(line[start])) {
        return 0;
    }
    if (place == line.size()) {
        return place;
    }
    return line[place] == ' ' ? place + 1 : 0;
}

QString eventKey(std::string_view line, int folderFormat)
{
    static const QRegularExpression keyed(R"(^==> \[([a-z0-9 ]+)\])");
    const QString text = textOfLine(line).trimmed();
    return folderFormat == 1 ? keyOfFormat1Heading(text.mid(4)) : keyed.match(text).captured(1);
}

QString reasonInVerdict(const QString& verdict)
{
    static const QRegularExpression status(R"((?:exit code:|non-zero code:|exit status) (\d+)\s*$)");
    static const QRegularExpression quote(
        R"(^(?:#\d+ ERROR:? ?)?(?:executor failed running \[.*\]: |process ".*" did not complete successfully: )"
        R"(|Error: .*building at STEP ".*?": (?!.*\\"))?)");
    const QRegularExpressionMatch code = status.match(verdict.right(100));
    return code.hasMatch() ? "exit code " + code.captured(1) : verdict.mid(quote.match(verdict).capturedLength());
}

StepReader::StepReader(const Job& job)
    : m_steps(job.steps), m_startTimes(m_steps.size()), m_folderFormat(job.folderFormat),
      m_isBuildKit(job.build.builder == builderName(Builder::BuildKit))
{
    for (int index = 0; index < std::ssize(m_steps); ++index) {
        BuildStep& step = m_steps[index];
        step.state = StepState::Pending;
        step.seconds = 0;
        if (step.keyword == "FROM") {
            m_stages.emplace_back();
        }
        if (!step.isPhase() && !m_stages.empty()) {
            m_stages.back().push_back(index);
        }
    }
}

LinePlace StepReader::read(std::string_view line, double time)
{
    // The legacy builder ends the red of standard error on the next line.
    if (line.starts_with("\x1b[0m")) {
        line.remove_prefix(4);
    }
    if (line.starts_with("==> ") && !m_steps.empty()) {
        if (const std::optional<LinePlace> place = readEvent(eventKey(line, m_folderFormat), time)) {
            return *place;
        }
    }
    if (m_isBuildingBase) {
        const LinePlace place = m_isBuildKit ? readBuildKit(line, time) : readSequential(line, time);
        return {place.step < 0 ? phaseNamed(ownDockerfilePhase) : place.step, place.kind};
    }
    if (m_isBuilding) {
        return m_isBuildKit ? readBuildKit(line, time) : readSequential(line, time);
    }
    if (m_current >= 0 && m_steps[m_current].stage == "pull" && line.starts_with("Pulled ")) {
        m_steps[m_current].progress = textOfLine(line.substr(7));
    }
    return {m_current};
}

// A step may print what looks like an event, so only those that can come next count.
std::optional<LinePlace> StepReader::readEvent(const QString& key, double time)
{
    static const QMap<QString, StepState> endings{
        {"succeeded", StepState::Done}, {"failed", StepState::Failed}, {"cancelled", StepState::Stopped}};
    static const QStringList early{"pull", ownDockerfilePhase, "base", "fetch", "cache", "queue", "build"};
    if (endings.contains(key)) {
        end(m_current, endings[key], time);
        for (int step = 0; step < std::ssize(m_steps); ++step) {
            end(step, StepState::Stopped, time);
        }
        return LinePlace{-1, LineKind::Chatter};
    }
    if (m_isChecking && key.startsWith("check ")) {
        return LinePlace{m_current, key.endsWith(" failed") ? LineKind::Verdict : LineKind::Chatter};
    }
    if (key != "check" && !(m_isChecking ? key == "tag" : !m_isBuilding && early.contains(key))) {
        return std::nullopt;
    }
    const int next = phaseNamed(key);
    for (int step = 0; step < std::ssize(m_steps); ++step) {
        end(step == next ? -1 : step, StepState::Done, time);
    }
    if (m_isBuilding && m_isBuildKit && key == "check") {
        settleReusedSteps();
    }
    if (m_isBuildingBase) {
        // The builder has passed over what it did not name. The next build numbers its steps anew.
        for (BuildStep& step : m_steps) {
            step.state = step.isOfOwnDockerfile() && step.state == StepState::Pending ? StepState::Cached : step.state;
        }
        m_stepOfVertex.clear();
        m_lastOfStage.clear();
        m_lastVertexStep = -1;
    }
    m_isBuildingBase = key == ownDockerfilePhase;
    m_isBuilding = key == "build";
    m_failed = -1; // If the job goes on, that verdict was only a step's own output.
    m_isChecking = m_isChecking || key == "check";
    m_current = next;
    start(m_current, time);
    return LinePlace{m_current, LineKind::Chatter};
}

// BuildKit cancels or passes over a step when it finds that a teammate's layers hold what comes of it.
void StepReader::settleReusedSteps()
{
    for (BuildStep& step : m_steps) {
        if (!step.isPhase() && step.isWorthListing() && (step.state == StepState::Stopped || !step.hasEnded())) {
            step.state = StepState::Cached;
            step.seconds = 0;
        }
    }
}

// Steps interleave, and each line starts with its step's number.
LinePlace StepReader::readBuildKit(std::string_view line, double time)
{
    const auto [vertex, rest] = vertexOf(line);
    if (rest == 0) {
        // After a failure comes a summary that repeats it. Before, only the end of a line that was cut has no number.
        const bool isText = !line.empty() && m_failed < 0;
        return {isText ? m_lastVertexStep : -1, isText ? LineKind::Output : LineKind::Chatter};
    }
    if (vertex >= std::ssize(m_stepOfVertex)) {
        m_stepOfVertex.resize(vertex + 1, -1);
    }
    if (outputStart(line) > 0) {
        m_lastVertexStep = m_stepOfVertex[vertex];
        if (time > 0 && m_lastVertexStep >= 0) {
            const double began = time - textOfLine(line.substr(rest)).section(' ', 0, 0).toDouble();
            m_startTimes[m_lastVertexStep] = std::min(m_startTimes[m_lastVertexStep], began);
        }
        return {m_lastVertexStep};
    }
    return readVertexNote(vertex, textOfLine(line.substr(rest)), time);
}

LinePlace StepReader::readVertexNote(int vertex, const QString& note, double time)
{
    static const QRegularExpression heading(R"(^\[(\S+) +(\d+)/(\d+)\] )");
    int& step = m_stepOfVertex[vertex];
    if (m_isBuildingBase && (note.startsWith('[') || note.startsWith("exporting to image"))) {
        step = ownLayerOf(note);
        start(step, time);
    } else if (const auto name = heading.match(note); name.hasMatch()) {
        step = layerOf(name.captured(1), name.captured(2).toInt(), name.captured(3).toInt());
        start(step, time);
    } else if (note.startsWith("[context ")) {
        m_baseIsContext = true;
    } else if (note.startsWith("http://") || note.startsWith("https://")) {
        // Older BuildKit makes an ADD's download a step of its own, named by its URL.
        const auto add =
            std::ranges::find_if(m_steps, [&](const BuildStep& each) { return each.url.startsWith(note); });
        step = add == m_steps.end() ? -1 : static_cast<int>(add - m_steps.begin());
        start(step, time);
    } else if (note.startsWith("exporting to image")) {
        step = phaseNamed("export");
        start(step, time);
    } else if (note.startsWith("CACHED")) {
        end(step, StepState::Cached, time);
    } else if (note.startsWith("DONE ") && step >= 0) {
        end(step, StepState::Done, time);
        m_steps[step].seconds = m_steps[step].url.isEmpty() ? note.mid(5).chopped(1).toDouble() : m_steps[step].seconds;
    } else if (note.startsWith("CANCELED") || (note.startsWith("ERROR") && note.endsWith("context canceled"))) {
        end(step, StepState::Stopped, time);
    } else if (note.startsWith("ERROR")) {
        end(step, StepState::Failed, time);
        m_failed = m_failed < 0 ? step : m_failed;
        return {step, LineKind::Verdict};
    }
    m_lastVertexStep = -1;
    return {step, LineKind::Chatter};
}

// The legacy builder and Podman run one step after another.
LinePlace StepReader::readSequential(std::string_view line, double time)
{
    const char first = line.empty() ? '\n' : line.front();
    const bool mayBeHeading =
        (first == 'S' && (line.starts_with("Step ") || (m_isBuildingBase && line.starts_with("STEP ")))) ||
        (first == '[' && line.substr(0, 20).find("] STEP ") < 20);
    if (mayBeHeading &&
        (m_isBuildingBase ? startOwnSequential(textOfLine(line), time) : startSequential(textOfLine(line), time))) {
        return {m_current, LineKind::Chatter};
    }
    if ((first == ' ' && line.starts_with(" ---> ")) || (first == '-' && line.starts_with("--> "))) {
        if (line.find("> Using cache") != std::string_view::npos && m_current >= 0 && !m_steps[m_current].isPhase()) {
            end(m_current, StepState::Cached, time);
        }
        return {m_current, LineKind::Chatter};
    }
    if (first == 'R' && line.starts_with("Removing intermediate container")) {
        return {m_current, LineKind::Chatter};
    }
    if (first == 'T' && line.starts_with("The command '")) {
        return {m_current, LineKind::Verdict};
    }
    if (first == 'E' && m_failed < 0 && line.starts_with("Error: ") && !m_lastOfStage.empty() &&
        line.find("building at STEP \"") != std::string_view::npos) {
        m_failed = stepQuoted(textOfLine(line).section("at STEP \"", 1));
    }
    // The quote may run over several lines.
    if (m_failed >= 0) {
        return {m_failed, LineKind::Verdict};
    }
    return {m_current};
}

// Podman may start another stage before it reports a failure, so its quote decides among each stage's last step.
int StepReader::stepQuoted(const QString& quote) const
{
    const QString letters = lettersOf(quote);
    int quoted = m_current;
    std::ptrdiff_t longest = 0;
    for (const auto& [step, text] : m_lastOfStage) {
        if (const std::ptrdiff_t same = std::ranges::mismatch(text, letters).in1 - text.begin(); same > longest) {
            longest = same;
            quoted = step;
        }
    }
    return quoted;
}

// A step may itself print what looks like a heading. It is none unless its numbers fit.
bool StepReader::startSequential(const QString& line, double time)
{
    static const QRegularExpression heading(R"(^(?:\[(\d+)/\d+\] STEP|Step) (\d+)/(\d+) ?: )");
    const QRegularExpressionMatch name = heading.match(line);
    std::vector<int> candidates;
    for (int stage = 0; stage < std::ssize(m_stages); ++stage) {
        if (!name.hasCaptured(1) || name.captured(1).toInt() == stage + 1) {
            candidates.insert(candidates.end(), m_stages[stage].begin(), m_stages[stage].end());
        }
    }
    const int number = name.captured(2).toInt();
    if (number < 1 || number > std::ssize(candidates) || name.captured(3).toInt() != std::ssize(candidates) ||
        m_steps[candidates[number - 1]].state != StepState::Pending) {
        return false;
    }
    end(m_current, StepState::Done, time);
    m_current = candidates[number - 1];
    start(m_current, time);
    if (name.hasCaptured(1)) {
        m_lastOfStage.erase(number > 1 ? m_current - 1 : -1);
        m_lastOfStage[m_current] = lettersOf(line.mid(name.capturedLength()));
    }
    return true;
}

// Builders count a user's instructions each in its own way, so the text decides. What makes no layer is the phase's.
bool StepReader::startOwnSequential(const QString& line, double time)
{
    static const QRegularExpression heading(R"(^(?:(?:\[\d+/\d+\] )?STEP|Step) \d+/\d+ ?: )");
    const QRegularExpressionMatch name = heading.match(line);
    if (!name.hasMatch()) {
        return false;
    }
    const QString letters = lettersOf(line.mid(name.capturedLength()));
    const auto next = std::ranges::find_if(m_steps, [&](const BuildStep& step) {
        return step.isOfOwnDockerfile() && step.state == StepState::Pending &&
               letters.startsWith(lettersOf(step.title), Qt::CaseInsensitive);
    });
    const int phase = phaseNamed(ownDockerfilePhase);
    end(m_current == phase ? -1 : m_current, StepState::Done, time);
    m_current = next == m_steps.end() ? phase : static_cast<int>(next - m_steps.begin());
    start(m_current, time);
    m_lastOfStage[m_current] = letters;
    return true;
}

// A Dockerfile's only stage may have no name. A FROM is no step.
int StepReader::ownLayerOf(const QString& heading) const
{
    static const QRegularExpression form(R"(^\[(?:(\S+) +)? *(\d+)/(\d+)\] (\w+))");
    const QRegularExpressionMatch name = form.match(heading);
    const QString stage = QString(ownDockerfilePhase) + ':' + (name.hasCaptured(1) ? name.captured(1) : "stage-0");
    int layersAfter = name.captured(3).toInt() - name.captured(2).toInt();
    for (auto index = static_cast<int>(m_steps.size()) - 1; index >= 0; --index) {
        if (m_steps[index].stage == stage && layersAfter-- == 0) {
            return m_steps[index].keyword == name.captured(4).toUpper() ? index : -1;
        }
    }
    return -1;
}

int StepReader::guessStep(std::string_view start) const
{
    const auto [vertex, rest] = vertexOf(start);
    return (m_isBuilding || m_isBuildingBase) && m_isBuildKit && rest > 0 && vertex < std::ssize(m_stepOfVertex)
               ? m_stepOfVertex[vertex]
               : m_current;
}

std::vector<BuildStep> StepReader::steps(double now) const
{
    std::vector<BuildStep> steps = m_steps;
    for (std::size_t index = 0; index < steps.size(); ++index) {
        if (steps[index].state == StepState::Running) {
            steps[index].seconds = std::max(now - m_startTimes[index], 0.0);
        }
    }
    return steps;
}

int StepReader::phaseNamed(const QString& name) const
{
    const auto found =
        std::ranges::find_if(m_steps, [&](const BuildStep& step) { return step.isPhase() && step.stage == name; });
    return found == m_steps.end() ? -1 : static_cast<int>(found - m_steps.begin());
}

// BuildKit numbers only the instructions that make a layer, and not always FROM, so count from the stage's end.
int StepReader::layerOf(const QString& stage, int number, int total) const
{
    static const QStringList layered{"FROM", "RUN", "COPY", "ADD"};
    std::vector<int> layers;
    for (int index = 0; index < std::ssize(m_steps); ++index) {
        if (m_steps[index].stage == stage && layered.contains(m_steps[index].keyword)) {
            layers.push_back(index);
        }
    }
    // The FROM of a named context counts in the total, but takes no number.
    const bool skipsFrom = m_baseIsContext && total == std::ssize(layers);
    const qint64 place = std::ssize(layers) - 1 - total + number + (skipsFrom ? 1 : 0);
    return place >= 0 && place < std::ssize(layers) ? layers[place] : -1;
}

void StepReader::start(int step, double time)
{
    if (step >= 0 && m_steps[step].state == StepState::Pending) {
        m_steps[step].state = StepState::Running;
        m_startTimes[step] = time;
    }
}

void StepReader::end(int step, StepState state, double time)
{
    if (step >= 0 && m_steps[step].state == StepState::Running) {
        m_steps[step].state = state;
        m_steps[step].seconds = state == StepState::Cached ? 0 : std::max(time - m_startTimes[step], 0.0);
    }
}

} // namespace rockyard
