#include "ui/builds/BuildStarter.h"

#include "core/builds/Preflight.h"
#include "core/builds/Reservation.h"
#include "core/images/ImageNames.h"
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
    if (request.awaitsReview) {
        reviewRecipe(m_page->window(), request.recipe, [this, request, notice] { startReviewed(request, notice); });
        return;
    }
    const HostBoard::Entry* entry = m_board.find(request.host);
    if (!entry || !entry->host.slurm) {
        checkReservationAndSubmit(request, notice);
        return;
    }
    const Cluster cluster = entry->result.facts ? entry->result.facts->cluster.value_or(Cluster()) : Cluster();
    auto* dialog = new SubmitDialog(m_services, request, entry->host, cluster, m_page->window());
    connect(dialog, &SubmitDialog::chosen, this,
            [this, notice](const BuildRequest& whole) { checkReservationAndSubmit(whole, notice); });
    dialog->open();
}

void BuildStarter::startReviewed(BuildRequest request, Banner* notice)
{
    try {
        approveRecipe(m_services.folders, request.recipeFile, reviewKeyOf(request.recipe));
        request.awaitsReview = false;
        startBuild(request, notice);
    } catch (const Error& error) {
        notice->showError(error);
    }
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

void BuildStarter::checkReservationAndSubmit(const BuildRequest& request, Banner* notice)
{
    try {
        if (const auto warning = reservationWarning(m_services, request.host, request.recipe.name)) {
            confirm(m_page->window(), tr("Build beyond your reservation?"),
                    *warning + tr(" A build is lost if the machine is taken back."), tr("Build anyway"),
                    [this, request, notice] { submit(request, notice); });
            return;
        }
        submit(request, notice);
    } catch (const Error& error) {
        notice->showError(error);
    }
}

void BuildStarter::submit(const BuildRequest& request, Banner* notice)
{
    notice->showMessage(Tone::Busy, tr("Preparing %1 on %2…").arg(request.recipe.name, request.host));
    const QStringList key{request.host, request.recipe.name};
    const auto startOrAsk = [this, request, notice, key](const PreparedBuild& build) {
        m_preparations.erase(key);
        if (build.isShortOfDisk) {
            const QString base = build.forecast.hasNewBase ? build.forecast.changes.front() : QString();
            offerDiskSpace({build.cautions.join(' '), base}, build.job.host, build, notice);
        } else if (build.cautions.isEmpty() && !build.forecast.isWorthShowing()) {
            start(build, notice);
        } else {
            showForecast(request, build, notice);
        }
    };
    const auto prepare = [this, &services = m_services, request, notice, startOrAsk, key](const TaskContext& task) {
        try {
            task.post([startOrAsk, build = prepareBuild(services, request, task.stop())] { startOrAsk(build); });
        } catch (const ImageNameTaken& taken) {
            task.post([this, taken, request, notice, key] {
                m_preparations.erase(key);
                offerReplacing(taken, request, notice);
            });
        } catch (const DiskFull& problem) {
            task.post([this, problem, request, notice, key] {
                m_preparations.erase(key);
                offerDiskSpace(problem, request.host, {}, notice);
            });
        }
    };
    // A second click on Build is not a second build.
    m_preparations[key].cancel();
    m_preparations[key] = startWorker(this, prepare, [this, notice, key](const Error& error) {
        m_preparations.erase(key);
        notice->showError(error);
    });
}

void BuildStarter::showForecast(BuildRequest request, const PreparedBuild& build, Banner* notice)
{
    notice->hide();
    const bool hasChoice = build.forecast.hasNewBase;
    request.keepsBase = true;
    const std::function<void()> stay = [this, request, notice] { submit(request, notice); };
    const QString question = build.forecast.isRebuild ? tr("Rebuild %1 on %2?") : tr("Build %1 on %2?");
    propose(
        m_page->window(), question.arg(build.job.lock.recipe, build.job.host),
        "• " + (build.cautions + build.forecast.describe()).join("\n• "),
        hasChoice ? tr("Build on the new base") : tr("Build"), [this, build, notice] { start(build, notice); },
        tr("Stay on the old base"), hasChoice ? stay : nullptr);
}

void BuildStarter::offerReplacing(const Error& taken, BuildRequest request, Banner* notice)
{
    notice->hide();
    request.replacesName = true;
    confirm(m_page->window(), tr("Take the name from another image?"),
            taken.summary() + tr(" It would be renamed, and whoever launches the old name would get your image."),
            tr("Take the name"), [this, request, notice] { submit(request, notice); });
}

void BuildStarter::offerDiskSpace(const Error& problem, const QString& hostName,
                                  const std::optional<PreparedBuild>& anyway, Banner* notice)
{
    notice->showMessage(anyway ? Tone::Warning : Tone::Bad, problem.summary(), problem.advice());
    QPushButton* free = makeButton("freeSpace", tr("Free disk space…"));
    connect(free, &QPushButton::clicked, this,
            [this, hostName] { (new DiskDialog(m_services, hostName, m_page->window()))->open(); });
    if (!anyway) {
        notice->addControls({free});
        return;
    }
    QPushButton* proceed = makeButton("buildAnyway", tr("Build now"));
    connect(proceed, &QPushButton::clicked, this, [this, proceed, build = *anyway, notice] {
        proceed->setEnabled(false);
        start(build, notice);
    });
    notice->addControls({free, proceed});
}

void BuildStarter::start(const PreparedBuild& build, Banner* notice)
{
    ++m_starting;
    startTask(
        this,
        [&services = m_services, build](const TaskContext& task) {
            return rockyard::startBuild(services, build, task.stop());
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
