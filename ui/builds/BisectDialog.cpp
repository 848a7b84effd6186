#include "ui/builds/BisectDialog.h"

#include "core/bisect/Bisect.h"
#include "core/builds/Repeats.h"
#include "core/files/SyncedFolders.h"
#include "core/runs/RunRequest.h"
#include "ui/recipes/Fields.h"
#include "ui/widgets/FileDialogs.h"

#include <QDir>

namespace rockyard {

BisectDialog::BisectDialog(Services& services, const std::optional<Job>& good, Job bad,
                           std::vector<LaunchProfile> profiles, QWidget* parent)
    : FormDialog(tr("Find what broke %1").arg(bad.build.lock.recipe), tr("Start bisecting"), parent),
      m_services(services), m_bad(std::move(bad)), m_proposals(proposeBisections(good, m_bad)),
      m_profiles(std::move(profiles)),
      m_command(makeLinesEdit("bisectCommand", {}, tr("Without one, the build and its checks are the test"), 2))
{
    addExplanation(
        tr("Rockyard builds and tests versions between a good and a bad one on %1, and halves the range each "
           "time. All else stays as in this build.")
            .arg(m_bad.host));
    for (const BisectProposal& each : m_proposals) {
        const QString name = each.varied == baseAsVaried ? tr("The base") : each.varied;
        m_varied->addItem(each.differs ? tr("%1, which differs from the good build's").arg(name) : name);
    }
    std::erase_if(m_profiles, [this](const LaunchProfile& each) {
        return each.name.isEmpty() || each.request.host != m_bad.host || !each.unsavedVariables.isEmpty();
    });
    m_settings->addItems({tr("One free GPU"), tr("No GPU")});
    for (const LaunchProfile& profile : m_profiles) {
        m_settings->addItem(tr("The profile %1").arg(profile.name));
    }
    QPushButton* browse = onClick(makeButton("browseBisectFolder", tr("Choose…")), this, [this] {
        chooseFolder(this, tr("The folder with your test"),
                     [this](const QString& folder) { m_folder->setText(folder); });
    });
    form()->addRow(tr("Vary"), m_varied);
    form()->addRow(tr("Good"), m_goodVersion);
    form()->addRow(tr("Bad"), m_badVersion);
    form()->addRow(tr("Command"), m_command);
    form()->addRow(tr("Run it with"), m_settings);
    form()->addRow(tr("Folder"), makeRow({m_folder, browse}));
    m_folder->setAccessibleName(tr("Folder"));
    addExplanation(tr("The command's status 0 means good, 125 that it can't tell, and any other bad."));

    const auto followCommand = [this, browse] {
        for (QWidget* field : std::initializer_list<QWidget*>{m_settings, m_folder, browse}) {
            field->setEnabled(!m_command->toPlainText().trimmed().isEmpty());
        }
    };
    connect(m_command, &QPlainTextEdit::textChanged, this, followCommand);
    connect(m_varied, &QComboBox::currentIndexChanged, this, &BisectDialog::showProposal);
    followCommand();
    if (m_proposals.empty()) {
        setReady(false);
        showProblem({tr("This build has no base, ROCm or component with versions to vary."),
                     tr("Open a shell at its failure.")});
    } else {
        showProposal();
    }
}

void BisectDialog::showProposal()
{
    const BisectProposal& proposal = m_proposals.at(m_varied->currentIndex());
    const bool isBase = proposal.varied == baseAsVaried;
    m_goodVersion->setText(proposal.good);
    m_badVersion->setText(proposal.bad);
    m_goodVersion->setPlaceholderText(isBase ? tr("A dated tag that works")
                                             : tr("A commit, tag or release that works"));
    m_badVersion->setPlaceholderText(isBase ? tr("A later tag that doesn't") : tr("A later one that doesn't"));
}

LaunchOptions BisectDialog::launchOptions() const
{
    const int choice = m_settings->currentIndex();
    LaunchOptions options =
        choice < 2 ? LaunchOptions{choice == 0 ? usualRunGpus : "none"} : m_profiles.at(choice - 2).request.options;
    if (const QString folder = m_folder->text().trimmed(); !folder.isEmpty() && m_folder->isEnabled()) {
        options.sync = requireLocalFolder(expandHome(folder, QDir::homePath()));
    }
    return options;
}

void BisectDialog::submit()
{
    const QString command = m_command->toPlainText().trimmed();
    const BisectRequest request{.host = m_bad.host,
                                .recipeText = m_bad.build.recipeText,
                                .varied = m_proposals.at(m_varied->currentIndex()).varied,
                                .good = m_goodVersion->text().trimmed(),
                                .bad = m_badVersion->text().trimmed(),
                                .command = command.isEmpty() ? QStringList() : shellCommandOf(command),
                                .options = launchOptions(),
                                .buildSlurm = m_bad.slurm.value_or(SlurmJob()).request,
                                .mostJobs = m_bad.build.mostJobs,
                                .hostNetwork = m_bad.build.hostNetwork,
                                .held = m_bad.build.lock};
    finishInTask(
        [&services = m_services, request, bad = m_bad](const TaskContext& task) {
            repeatOf(bad, services.folders); // It refuses a recipe whose files another computer has sent.
            const std::optional<Bisection> open = findOpenBisection(services.folders, request);
            return open ? *open : startBisection(services, request, task.stop());
        },
        [this](const Bisection& bisection) { Q_EMIT started(bisection); });
}

} // namespace rockyard
