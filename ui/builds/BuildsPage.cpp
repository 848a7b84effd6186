#include "ui/builds/BuildsPage.h"

#include "core/base/Notification.h"
#include "core/bisect/Finding.h"
#include "core/builds/FleetBuild.h"
#include "ui/builds/BisectDialog.h"
#include "ui/builds/CompareDialog.h"
#include "ui/builds/DeliveryPanel.h"
#include "ui/widgets/Offers.h"
#include "ui/widgets/Toasts.h"

#include <QApplication>

namespace rockyard {
namespace {

enum BuildsContent { NoBuilds, Lists, NoMatch };

QString describeStart(const QDateTime& time)
{
    const QDateTime local = time.toLocalTime();
    return QLocale().toString(local, local.date() == QDate::currentDate() ? "HH:mm" : "d MMM");
}

/// A step of a search has its verdict's mark, since it may build and still be bad.
Cell recipeCell(const Job& job, const BisectionBoard& searches)
{
    Cell cell{job.build.lock.recipe, job.isQueued() ? Tone::Info : jobTone(job.state)};
    if (const Bisection* search = searches.find(job.partOf)) {
        const auto trial =
            std::ranges::find_if(search->tried, [&job](const Trial& each) { return each.builds.contains(job.id); });
        if (trial != search->tried.end()) {
            cell = {search->history.find(trial->version).name().section(':', -1), verdictCell(*trial).state};
        }
        cell.text.prepend("↳ ");
    } else if (job.build.requestedTag.startsWith(failureTagPrefix)) {
        cell.text = BuildsPage::tr("%1, for a shell").arg(cell.text);
    }
    return cell;
}

void announceEnd(const Job& job)
{
    const QString what = BuildsPage::tr("%1 on %2").arg(job.build.lock.recipe, job.host);
    if (job.state == JobState::Succeeded) {
        notifyDesktop(BuildsPage::tr("%1 is built").arg(what),
                      BuildsPage::tr("%1 is ready to launch.").arg(job.build.image));
    } else if (job.state != JobState::Cancelled) {
        notifyDesktop(
            (job.state == JobState::Failed ? BuildsPage::tr("%1 failed") : BuildsPage::tr("%1 was interrupted"))
                .arg(what),
            job.diagnosis ? job.diagnosis->summary : BuildsPage::tr("Open the build to see why."));
    }
}

} // namespace

BuildsPage::BuildsPage(Services& services, HostBoard& board, JobBoard& jobs, Launcher& launcher,
                       Preferences& preferences)
    : m_services(services), m_board(jobs), m_launcher(launcher), m_preferences(preferences),
      m_starter(new BuildStarter(services, board, this)),
      m_details(new BuildDetails(services, launcher, m_steps, this)),
      m_failures(new FailureOpener(services, jobs, launcher.terminals(), *m_notice, this)),
      m_searches(new BisectionBoard(services, this))
{
    QPushButton* refresh = makeButton("refreshBuilds", tr("Refresh"), "refresh");
    refresh->setToolTip(tr("Ask the hosts for builds that other computers started (F5)"));
    QPushButton* another = makeButton("newBuild", tr("New build…"), "add");
    QPushButton* first = makePrimaryButton("firstBuild", tr("Choose a recipe"));
    QVBoxLayout* page = startPage(this, tr("Builds"), {m_search, refresh, another});
    QSplitter* lists = makeSplitter("stepDivider", Qt::Vertical, m_table, m_steps, {4500, 5500});
    lists->setHandleWidth(10);
    lists->setMinimumWidth(fontMetrics().averageCharWidth() * 44);
    m_shown->addWidget(m_details);
    m_shown->addWidget(m_searchView);
    QSplitter* splitter = makeSplitter("buildDivider", Qt::Horizontal, lists, m_shown, {3100, 6900});
    m_content->addWidget(makeEmptyState("builds", tr("No builds yet"),
                                        tr("A build runs on its host, and goes on if you close Rockyard."), first));
    m_content->addWidget(splitter);
    QPushButton* showAll = makeButton("showAllBuilds", tr("Show all builds"));
    m_content->addWidget(makeEmptyState("builds", tr("No build matches"),
                                        tr("Search for a recipe, a host, an image, an id or a state."), showAll));
    m_search->setMinimumWidth(fontMetrics().averageCharWidth() * 32);
    makeClearable(m_search);
    m_notice->allowDismissing();
    page->addWidget(m_content, 1);
    page->addStretch();
    page->addLayout(m_deliveries);
    floatOver(this, m_notice);
    addRowMenu(m_table, m_details->header());
    setFocusProxy(m_table);

    connect(m_starter, &BuildStarter::started, this, &BuildsPage::showStarted);
    connect(m_search, &QLineEdit::textChanged, this, &BuildsPage::showRows);
    connect(showAll, &QPushButton::clicked, m_search, &QLineEdit::clear);
    connect(another, &QPushButton::clicked, this, &BuildsPage::recipesRequested);
    connect(refresh, &QPushButton::clicked, &board, &HostBoard::probeAll);
    connect(first, &QPushButton::clicked, this, &BuildsPage::recipesRequested);
    connect(m_table, &RowTable::selectedKeyChanged, this, &BuildsPage::showSelected);
    connect(m_details, &BuildDetails::jobChanged, &jobs, &JobBoard::take);
    connect(m_details, &BuildDetails::jobRemoved, &jobs, &JobBoard::reload);
    connect(m_details, &BuildDetails::comparisonRequested, this, &BuildsPage::compare);
    connect(m_details, &BuildDetails::buildRequested, this,
            [this](const BuildRequest& request) { startBuild(request, m_notice); });
    connect(m_details, &BuildDetails::editRequested, this, &BuildsPage::editRequested);
    connect(&jobs, &JobBoard::changed, this, &BuildsPage::takeJobs);
    connect(&jobs, &JobBoard::failed, m_notice, &Banner::showError);
    connect(&jobs, &JobBoard::ended, this, [this](const Job& job) {
        if (job.kind == buildKind && job.partOf.isEmpty() && m_preferences.announcesBuilds()) {
            announceEnd(job);
            QApplication::alert(window());
        }
    });
    connect(m_details, &BuildDetails::shellRequested, m_failures, &FailureOpener::open);
    connect(m_details, &BuildDetails::patchRequested, m_failures, &FailureOpener::keepPatch);
    connect(m_failures, &FailureOpener::buildRequested, this,
            [this](const BuildRequest& request) { startBuild(request, m_notice); });
    connect(m_failures, &FailureOpener::recipeSaved, this, &BuildsPage::recipeSaved);
    connectSearches();
    m_content->hide(); // Until it is known whether there are builds.
    if (jobs.isRead()) {
        takeJobs();
    }
}

void BuildsPage::connectSearches()
{
    connect(m_details, &BuildDetails::bisectionRequested, this,
            [this](const Job& job) { offerBisection(job, lastGoodBuild(job, m_jobs)); });
    connect(m_searches, &BisectionBoard::changed, this, [this] {
        if (m_board.isRead()) {
            takeJobs();
        }
    });
    connect(m_searches, &BisectionBoard::failed, m_notice, &Banner::showError);
    connect(m_searches, &BisectionBoard::ended, this, [this](const Bisection& search) {
        if (m_preferences.announcesBuilds()) {
            notifyDesktop((search.hasEnded() ? tr("The bisect of %1 has ended") : tr("The bisect of %1 has paused"))
                              .arg(search.recipe),
                          summariseBisection(search));
            QApplication::alert(window());
        }
    });
    connect(m_searchView, &BisectionView::stopRequested, m_searches, &BisectionBoard::stop);
    connect(m_searchView, &BisectionView::continueRequested, m_searches, &BisectionBoard::carryOn);
    connect(m_searchView, &BisectionView::deleteRequested, m_searches, &BisectionBoard::remove);
    connect(m_searchView, &BisectionView::jobChosen, this, [this](const Job& job) {
        if (job.kind == buildKind) {
            select(job.id);
        } else {
            Q_EMIT runChosen(job);
        }
    });
}

void BuildsPage::offerBisection(const Job& bad, const std::optional<Job>& good)
{
    auto* dialog = openDialog(new BisectDialog(m_services, good, bad, m_launcher.profiles(), this));
    connect(dialog, &BisectDialog::started, this, [this](const Bisection& search) {
        m_searches->take(search);
        m_searches->carryOn(search.id);
        select(search.id);
    });
}

void BuildsPage::select(const QString& id)
{
    m_toSelect = id;
    m_search->clear();
    takeJobs();
}

void BuildsPage::showStarted(const Job& job)
{
    m_toSelect = job.id;
    m_search->clear();
    m_board.take(job);
    Q_EMIT started();
}

void BuildsPage::startFleetBuild(const BuildRequest& request, const QStringList& hosts)
{
    auto* panel = new DeliveryPanel(tr("%1 for %2 hosts").arg(request.recipe.name).arg(hosts.size()),
                                    [&services = m_services, request, hosts](
                                        bool replacesName, const DeliveryReport& report, const std::stop_token& stop) {
                                        BuildRequest agreed = request;
                                        agreed.replacesName = replacesName;
                                        return buildOnHosts(services, agreed, hosts, {}, report, stop);
                                    });
    m_deliveries->addWidget(panel);
    connect(panel, &DeliveryPanel::jobChosen, this, [this](const QString& id) {
        m_toSelect = id;
        m_search->clear();
        m_board.reload();
    });
}

void BuildsPage::takeJobs()
{
    m_jobs = m_board.jobsOf(buildKind);
    showRows();
    if (std::ranges::count(m_jobs, m_toSelect, &Job::id) > 0 || m_searches->find(m_toSelect)) {
        m_table->select(std::exchange(m_toSelect, {}));
    }
}

void BuildsPage::showRows()
{
    std::vector<Row> rows;
    for (const Bisection& search : m_searches->all()) {
        const QString when =
            search.hasEnded() ? describeStart(search.startedAt) : tr("%1 builds").arg(search.buildsLeft());
        if (const Row row{
                search.id,
                {{tr("Bisect of %1").arg(search.recipe), bisectionTone(search)}, {search.request.host}, {when}}};
            row.matches(m_search->text())) {
            rows.push_back(row);
        }
    }
    for (const Job& job : m_jobs) {
        if (!Row{{}, {{job.build.lock.recipe}, {job.host}, {job.build.image}, {job.id}, {stateName(job.state)}}}
                 .matches(m_search->text())) {
            continue;
        }
        QString when = describeStart(job.startedAt);
        if (job.isRunning()) {
            when = job.isQueued() ? tr("Queued") : progressOf(job, m_jobs).describeBriefly();
        }
        rows.push_back({job.id, {recipeCell(job, *m_searches), {job.host}, {when}}});
    }
    std::ranges::stable_sort(rows, std::greater(), [this](const Row& row) {
        // A search stands above its own builds.
        const auto job = std::ranges::lower_bound(m_jobs, row.key, std::greater(), &Job::id);
        const bool isBuild = job != m_jobs.end() && job->id == row.key;
        return std::pair(isBuild && m_searches->find(job->partOf) ? job->partOf : row.key, !isBuild);
    });
    const auto whenEmpty = m_jobs.empty() && m_searches->all().empty() ? NoBuilds : NoMatch;
    m_content->setCurrentIndex(rows.empty() ? whenEmpty : Lists);
    if (m_content->isHidden()) {
        showFirstRows(std::move(rows));
    } else {
        m_table->setRows(std::move(rows));
    }
    showSelected();
}

// The page opens on the build that the user was looking at, unless that has ended and a newer one has come.
void BuildsPage::showFirstRows(std::vector<Row> rows)
{
    const QSignalBlocker quiet(m_table);
    m_table->setRows(std::move(rows));
    const auto watched = std::ranges::find(m_jobs, m_preferences.value("watchedBuild").toString(), &Job::id);
    if (watched != m_jobs.end() && (watched->isRunning() || m_preferences.value("newestBuild") == m_jobs.front().id)) {
        m_table->select(watched->id);
    }
    m_content->show();
    if (isVisible()) {
        setFocus();
    }
}

void BuildsPage::showSelected()
{
    const Bisection* search = m_searches->find(m_table->selectedKey());
    m_shown->setCurrentIndex(search ? 1 : 0);
    m_steps->setHidden(search != nullptr);
    if (search) {
        m_searchView->showBisection(*search, m_board);
    }
    if (const auto job = std::ranges::find(m_jobs, m_table->selectedKey(), &Job::id); job != m_jobs.end()) {
        if (job->isRunning() && m_preferences.value("watchedBuild") != job->id) {
            m_preferences.setValue("watchedBuild", job->id); // At once, so that it outlasts a crash too.
        }
        m_preferences.remember("watchedBuild", job->id);
        m_preferences.remember("newestBuild", m_jobs.front().id);
        m_details->showJob(*job, progressOf(*job, m_jobs),
                           job->state == JobState::Failed && job->partOf.isEmpty() ? lastGoodBuild(*job, m_jobs)
                                                                                   : std::nullopt);
    }
}

void BuildsPage::compare(const Job& job)
{
    std::vector<Job> others = m_jobs;
    std::erase_if(others, [&job](const Job& other) { return other.id == job.id; });
    if (others.empty()) {
        m_notice->showMessage(Tone::Info, tr("There is no other build to compare it with."));
    } else {
        auto* dialog = openDialog(new CompareDialog(m_services, job, std::move(others), this));
        connect(dialog, &CompareDialog::bisectionRequested, this,
                [this](const Job& earlier, const Job& later) { offerBisection(later, earlier); });
    }
}

} // namespace rockyard
