#include "ui/builds/BuildsPage.h"

#include "core/builds/Jobs.h"
#include "core/builds/Reservation.h"
#include "core/recipes/RecipeLibrary.h"
#include "ui/widgets/FormDialog.h"

#include <QSplitter>

#include <spdlog/spdlog.h>

namespace rockyard {
namespace {

QString describeStart(const QDateTime& time)
{
    const QDateTime local = time.toLocalTime();
    return QLocale().toString(local, local.date() == QDate::currentDate() ? "HH:mm" : "d MMM");
}

} // namespace

BuildsPage::BuildsPage(Services& services, HostBoard& board)
    : m_services(services), m_board(board), m_details(new BuildDetails(services))
{
    QPushButton* another = makeButton("newBuild", tr("New build…"), "add");
    QPushButton* first = makePrimaryButton("firstBuild", tr("Choose a recipe"));
    QVBoxLayout* page = startPage(this, tr("Builds"), {another});
    auto* splitter = new QSplitter;
    splitter->setChildrenCollapsible(false);
    splitter->addWidget(m_table);
    splitter->addWidget(m_details);
    splitter->setSizes({2900, 7100});
    m_content->addWidget(makeEmptyState("builds", tr("No builds yet"),
                                        tr("A build runs on its host, and goes on if you close Rockyard."), first));
    m_content->addWidget(splitter);
    m_notice->allowDismissing();
    page->addWidget(m_notice);
    page->addWidget(m_content, 1);
    setFocusProxy(m_table);

    connect(another, &QPushButton::clicked, this, &BuildsPage::recipesRequested);
    connect(first, &QPushButton::clicked, this, &BuildsPage::recipesRequested);
    connect(m_table, &RowTable::selectedKeyChanged, this, &BuildsPage::showSelected);
    connect(m_details, &BuildDetails::jobChanged, this, &BuildsPage::showStoredJobs);
    connect(m_details, &BuildDetails::buildRequested, this,
            [this](const BuildRequest& request) { startBuild(request, m_notice); });
    connect(m_details, &BuildDetails::editRequested, this, &BuildsPage::editRequested);
    connect(m_details, &BuildDetails::shellRequested, this, &BuildsPage::shellRequested);
    connect(&board, &HostBoard::hostsAnswered, this, &BuildsPage::readHosts);
    connect(&board, &HostBoard::inventoryRead, this, &BuildsPage::showStoredJobs);
    auto* timer = new QTimer(this);
    connect(timer, &QTimer::timeout, this, &BuildsPage::pollRunningJobs);
    timer->start(std::chrono::seconds(3));
    m_redraw->setSingleShot(true);
    connect(m_redraw, &QTimer::timeout, this, &BuildsPage::showStoredJobs);
    showStoredJobs();
    readHosts(board.namesOf([](const HostBoard::Entry& entry) { return entry.result.facts != nullptr; }));
}

void BuildsPage::startBuild(const BuildRequest& request, Banner* notice)
{
    try {
        if (const auto warning = reservationWarning(m_services, request.host, request.recipe.name)) {
            confirm(window(), tr("Build beyond your reservation?"),
                    *warning + tr(" A build is lost if the machine is taken back."), tr("Build anyway"),
                    [this, request, notice] { submit(request, notice); });
            return;
        }
        submit(request, notice);
    } catch (const Error& error) {
        notice->showError(error);
    }
}

void BuildsPage::submit(const BuildRequest& request, Banner* notice)
{
    notice->showMessage(Tone::Busy, tr("Preparing %1 on %2…").arg(request.recipe.name, request.host));
    const auto startOrAsk = [this, notice](const PreparedBuild& build) {
        if (build.cautions.isEmpty() && !build.outlook.isWorthShowing()) {
            start(build, notice);
            return;
        }
        notice->hide();
        const QString question = build.outlook.isRebuild ? tr("Rebuild %1 on %2?") : tr("Build %1 on %2?");
        confirm(window(), question.arg(build.job.lock.recipe, build.job.host),
                "• " + (build.cautions + build.outlook.describe()).join("\n• "), tr("Build"),
                [this, build, notice] { start(build, notice); });
    };
    // A second click on Build is not a second build.
    m_preparation.cancel();
    m_preparation = startTask(
        this,
        [&services = m_services, request](const TaskContext& task) {
            return prepareBuild(services, request, task.stop());
        },
        startOrAsk, [notice](const Error& error) { notice->showError(error); });
}

void BuildsPage::start(const PreparedBuild& build, Banner* notice)
{
    startTask(
        this,
        [&services = m_services, build](const TaskContext& task) {
            return rockyard::startBuild(services, build, task.stop());
        },
        [this, notice](const Job& job) {
            notice->hide();
            showStoredJobs();
            m_table->select(job.id);
            Q_EMIT started();
        },
        [notice](const Error& error) { notice->showError(error); });
}

void BuildsPage::startStarter(const QString& hostName)
{
    startTask(
        this,
        [folders = m_services.folders](const TaskContext&) {
            return findRecipe(starterRecipeName, folders, Catalog::load(folders)).forBuilding();
        },
        [this, hostName](const Recipe& recipe) { startBuild({recipe, hostName}, m_notice); },
        [this](const Error& error) { m_notice->showError(error); });
}

void BuildsPage::showStoredJobs()
{
    try {
        m_jobs = m_services.database.jobs();
    } catch (const Error& error) {
        m_notice->showError(error);
    }
    std::vector<Row> rows;
    rows.reserve(m_jobs.size());
    for (const Job& job : m_jobs) {
        rows.push_back({job.id, {{job.lock.recipe, jobTone(job.state)}, {job.host}, {describeStart(job.startedAt)}}});
    }
    m_content->setCurrentIndex(rows.empty() ? 0 : 1);
    m_table->setRows(std::move(rows));
    showSelected();
}

void BuildsPage::showSelected()
{
    if (const auto job = std::ranges::find(m_jobs, m_table->selectedKey(), &Job::id); job != m_jobs.end()) {
        m_details->showJob(*job);
    }
}

void BuildsPage::readHosts(QStringList names)
{
    names.removeDuplicates();
    names.removeIf([this](const QString& name) { return m_hostsBeingRead.contains(name); });
    m_hostsBeingRead.unite({names.begin(), names.end()});
    const auto finish = [this](const QString& name, const std::optional<Error>& refusal) {
        m_hostsBeingRead.remove(name);
        m_hostsThatRefuse.remove(name);
        if (refusal) {
            m_hostsThatRefuse << name;
            m_notice->showError(*refusal);
        }
        if (!m_redraw->isActive()) {
            m_redraw->start(100);
        }
    };
    const auto read = [&services = m_services, names, finish](const TaskContext& task) {
        runConcurrently(names.size(), [&](std::size_t index) {
            throwIfStopped(task.stop());
            const QString& name = names[static_cast<qsizetype>(index)];
            std::optional<Error> refusal;
            try {
                readJobs(services, name, task.stop());
            } catch (const Unreachable& problem) {
                spdlog::debug("{}", problem.what()); // The build's log says so, and the next poll tries again.
            } catch (const Error& problem) {
                refusal = problem;
            }
            task.post([finish, name, refusal] { finish(name, refusal); });
        });
    };
    startWorker(this, read, [this](const Error& error) { m_notice->showError(error); });
}

void BuildsPage::pollRunningJobs()
{
    for (const Job& job : m_jobs) {
        // A login that was refused is not tried again and again: that gets accounts locked.
        if (const HostBoard::Entry* host = m_board.find(job.host);
            job.isRunning() && host && host->result.facts && !m_hostsThatRefuse.contains(job.host)) {
            readHosts({job.host});
        }
    }
}

} // namespace rockyard
