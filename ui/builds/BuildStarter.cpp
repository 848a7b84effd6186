#include "ui/builds/BuildStarter.h"

#include "core/backends/Scheduler.h"
#include "core/jobs/Jobs.h"
#include "core/recipes/RecipeLibrary.h"
#include "ui/builds/SubmitDialog.h"
#include "ui/hosts/DiskDialog.h"
#include "ui/recipes/RecipeDialogs.h"

namespace rockyard {

BuildStarter::BuildStarter(Services& services, const HostBoard& board, QWidget* page)
    : QObject(page), m_services(services), m_board(board), m_page(page)
{
}

void BuildStarter::startBuild(const BuildRequest& request, Banner* notice)
{
    const HostBoard::Entry* entry = m_board.find(request.host);
    if (request.awaitsReview || !entry || !schedulerOf(entry->host).allocates()) {
        submit(request, notice);
        return;
    }
    const Cluster cluster = entry->result.facts ? entry->result.facts->cluster.value_or(Cluster()) : Cluster();
    auto* dialog = openDialog(new SubmitDialog(m_services, request, entry->host, cluster, m_page->window()));
    connect(dialog, &SubmitDialog::chosen, this, [this, notice](const BuildRequest& whole) { submit(whole, notice); });
}

void BuildStarter::startStarter(const QString& hostName, Banner* notice)
{
    ++m_starting;
    startTask(
        this,
        [folders = m_services.folders, hostName](const TaskContext&) {
            return requestFor(findRecipe(starterRecipeName, folders, Catalog::load(folders)), hostName);
        },
        [this, notice](const BuildRequest& request) {
            --m_starting;
            startBuild(request, notice);
        },
        [this, notice](const Error& error) {
            --m_starting;
            notice->showError(error);
        });
}

void BuildStarter::submit(const BuildRequest& request, Banner* notice)
{
    notice->showMessage(Tone::Busy, tr("Preparing %1 on %2…").arg(request.recipe.name, request.host));
    const QStringList key{request.host, request.recipe.name};
    // A second click on Build is not a second build.
    m_preparations[key].cancel();
    m_preparations[key] = startTask(
        this,
        [&services = m_services, request](const TaskContext& task) { return nextGate(services, request, task.stop()); },
        [this, request, notice, key](const BuildGate& gate) {
            m_preparations.erase(key);
            showGate(gate, request, notice);
        },
        [this, notice, key](const Error& error) {
            m_preparations.erase(key);
            notice->showError(error);
        });
}

void BuildStarter::showGate(const BuildGate& gate, const BuildRequest& request, Banner* notice)
{
    using Kind = BuildGate::Kind;
    const auto pass = [this, passed = gate.passed(request), notice] { submit(passed, notice); };
    notice->setVisible(gate.kind == Kind::Open);
    switch (gate.kind) {
    case Kind::Review:
        reviewRecipe(m_page->window(), request.recipe, request.host, [this, request = gate.passed(request), notice] {
            const auto approve = [folders = m_services.folders, request](const TaskContext&) {
                approveRecipe(folders, request.recipeFile, reviewKeyOf(request.recipe));
            };
            startTask(this, approve, [this, request, notice] { startBuild(request, notice); }, notice->errorHandler());
        });
        break;
    case Kind::Reservation:
        caution(m_page->window(), tr("Build on %1 beyond your reservation?").arg(request.host), gate.reason.message(),
                tr("Build anyway"), pass);
        break;
    case Kind::NameTaken:
        confirm(m_page->window(), tr("Take the name from another image on %1?").arg(request.host),
                gate.reason.summary() +
                    tr(" It would be renamed, and whoever launches the old name would get your image."),
                tr("Take the name"), pass);
        break;
    case Kind::DiskFull:
    case Kind::DiskShort:
        offerDiskSpace(gate.reason, request.host,
                       gate.kind == Kind::DiskShort ? std::optional(gate.build) : std::nullopt, notice);
        break;
    case Kind::Changes:
        showForecast(request, gate.build, notice);
        break;
    case Kind::Open:
        start(gate.build, notice);
    }
}

void BuildStarter::showForecast(BuildRequest request, const PreparedBuild& build, Banner* notice)
{
    const bool hasChoice = build.forecast.hasNewBase;
    request.keepsBase = true;
    const std::function<void()> stay = [this, request, notice] { submit(request, notice); };
    const QString question = build.forecast.isRebuild ? tr("Rebuild %1 on %2?") : tr("Build %1 on %2?");
    propose(
        m_page->window(), question.arg(build.job.build.lock.recipe, build.job.host),
        "• " + (build.cautions + build.forecast.describe()).join("\n• "),
        hasChoice ? tr("Build on the new base") : tr("Build"), [this, build, notice] { start(build, notice); },
        tr("Stay on the old base"), hasChoice ? stay : nullptr);
}

void BuildStarter::offerDiskSpace(const Error& problem, const QString& hostName,
                                  const std::optional<PreparedBuild>& anyway, Banner* notice)
{
    notice->showMessage(anyway ? Tone::Warning : Tone::Bad, problem.summary(), problem.advice());
    notice->addButton("freeSpace", tr("Free disk space…"), this,
                      [this, hostName] { openDialog(new DiskDialog(m_services, hostName, m_page->window())); });
    if (!anyway) {
        return;
    }
    QPushButton* proceed = makeButton("buildAnyway", tr("Build now"));
    connect(proceed, &QPushButton::clicked, this, [this, proceed, build = *anyway, notice] {
        proceed->setEnabled(false);
        start(build, notice);
    });
    notice->addControls({proceed});
}

void BuildStarter::start(const PreparedBuild& build, Banner* notice)
{
    ++m_starting;
    startTask(
        this,
        [&services = m_services, build](const TaskContext& task) {
            return startJob(services, build.job, build.files, task.stop());
        },
        [this, notice](const Job& job) {
            --m_starting;
            notice->hide();
            Q_EMIT started(job);
        },
        [this, notice](const Error& error) {
            --m_starting;
            notice->showError(error);
        });
}

} // namespace rockyard
