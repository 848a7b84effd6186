#include "ui/runs/RunSheet.h"

#include "core/backends/Scheduler.h"
#include "core/runs/RunPlan.h"
#include "ui/recipes/Fields.h"
#include "ui/runs/HostTicks.h"

namespace rockyard {
namespace {

constexpr const char* commandExample = "python3 train.py --out $ROCKYARD_OUTPUT";

QString joinVariations(const std::vector<Variation>& each)
{
    QStringList lines;
    for (const Variation& variation : each) {
        lines << variation.name + '=' + QStringList(variation.values).replaceInStrings(",", "\\,").join(',');
    }
    return lines.join('\n');
}

} // namespace

RunSheet::RunSheet(Services& services, const HostBoard& board, const RunRequest& start, const QStringList& unsaved,
                   QWidget* parent)
    : LaunchSheet(services, {{}, start.launch, unsaved}, parent, Purpose::Run), m_given(start),
      m_stored(board.find(start.launch.host) ? board.find(start.launch.host)->host : Host{start.launch.host}),
      m_localFolders(services.folders),
      m_command(makeLinesEdit("runCommand", describeCommand(start.command), commandExample, 2)),
      m_each(makeLinesEdit("runEach", joinVariations(start.each), tr("One on each line: LR=1e-3,1e-4")))
{
    setObjectName("runSheet");
    form()->insertRow(0, tr("Command"), m_command);
    m_command->setFocus();
    addTab(makeSweepTab(board), m_nodes ? tr("Sweep and nodes") : tr("Sweep and hosts"));
    for (QPlainTextEdit* field : {m_command, m_each}) {
        connect(field, &QPlainTextEdit::textChanged, this, &RunSheet::replan);
    }
    replan();
}

QWidget* RunSheet::makeSweepTab(const HostBoard& board)
{
    auto* tab = new QWidget;
    QVBoxLayout* fields = makeColumn(tab, {}, QMargins(0, 6, 0, 0));
    const auto addField = [fields](const QString& title, QWidget* field, const QString& hint) {
        QLabel* label = makeLabel(title, TextStyle::Strong);
        label->setBuddy(field);
        addParts(fields, {label, field, makeParagraph(hint, TextStyle::Muted)});
        fields->addSpacing(8);
    };
    addField(tr("Sweep"), m_each, tr("Each combination is a run, whose command reads its values as $LR."));
    const QString ranks = tr("Each machine gets a container with the same number of GPUs. For torchrun, each has the "
                             "variables NNODES, NODE_RANK, "
                             "MASTER_ADDR, MASTER_PORT and GPUS_PER_NODE.");
    if (schedulerOf(m_stored).allocates()) {
        m_nodes = named("runNodes", new QSpinBox);
        m_nodes->setRange(1, 4096);
        m_nodes->setValue(m_given.nodes);
        m_nodes->setButtonSymbols(QAbstractSpinBox::NoButtons);
        m_nodes->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
        addField(tr("Nodes"), m_nodes, ranks);
    } else {
        m_hosts = makeHostTicks("runHosts", board, m_given.moreHosts, m_stored.name);
        addField(tr("Also on"), m_hosts, ranks);
        connect(m_hosts, &QTreeWidget::itemChanged, this, &RunSheet::replan);
    }
    fields->addStretch(1);
    return makeScrolling(tab);
}

RunRequest RunSheet::runRequest(const LaunchRequest& launch) const
{
    RunRequest wanted{.launch = launch,
                      .moreHosts = m_hosts ? m_hosts->tickedNames() : QStringList(),
                      .nodes = m_nodes ? m_nodes->value() : 1,
                      .frozenCode = m_given.frozenCode};
    if (const QString text = m_command->toPlainText().trimmed(); !text.isEmpty()) {
        wanted.command = text == describeCommand(m_given.command) ? m_given.command : shellCommandOf(text);
    }
    for (const QString& line : m_each->toPlainText().split('\n')) {
        if (!line.trimmed().isEmpty()) {
            wanted.each.push_back(parseVariation(line));
        }
    }
    return wanted;
}

LaunchPlan RunSheet::showPlanOf(const LaunchRequest& wanted)
{
    const RunRequest asked = runRequest(wanted);
    const RunPreview preview = previewRun(m_localFolders, m_stored, hostFacts(), imageFacts(), asked);
    m_count = combinationsOf(asked).size();
    const QString& usual = preview.plan.startup.command;
    m_command->setPlaceholderText(
        usual.isEmpty() ? commandExample : tr("If empty, the image's command runs: %1").arg(usual.simplified()));
    m_hasCommand = !asked.command.isEmpty() || !preview.plan.startup.command.isEmpty();
    const QStringList start =
        m_nodes ? QStringList{"sbatch"} : hostFacts().requireEngine().command + QStringList{"run", "--rm"};
    planView().showPlan(preview.plan, preview.command,
                        {start, tr("It runs in the background on the host, and goes on if you close Rockyard.")},
                        {{imageFacts().reference, "..."}, tr("Your command. The container ends with it.")});
    return preview.plan;
}

QString RunSheet::verb() const
{
    return m_count > 1 ? tr("Submit %1 runs").arg(m_count) : tr("Run");
}

void RunSheet::submit()
{
    if (!m_hasCommand) {
        m_command->setFocus();
        throw Error(tr("There is no command to run."), tr("Type it under Command."));
    }
    Q_EMIT submitted(runRequest(request()));
}

} // namespace rockyard
