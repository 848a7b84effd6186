#include "ui/hosts/NextStep.h"

#include "core/builds/FailureShell.h"
#include "core/recipes/RecipeLibrary.h"

namespace rockyard {

NextStep::NextStep(Services& services, HostBoard& board, Preferences& preferences)
    : Banner("nextStep"), m_services(services), m_preferences(preferences)
{
    keepLow();
    connect(&board, &HostBoard::databaseChanged, this, &NextStep::read);
}

void NextStep::showHost(const QString& name)
{
    if (std::exchange(m_host, name) != name) {
        showDone();
        read();
    }
}

void NextStep::noteLaunch(const QString& host, const QString& image)
{
    m_preferences.setValue("lastLaunch/" + host,
                           QStringList{image, QString::number(QDateTime::currentSecsSinceEpoch())});
    read();
}

void NextStep::read()
{
    m_reading.cancel();
    if (m_host.isEmpty()) {
        return;
    }
    const QStringList launch = m_preferences.value("lastLaunch/" + m_host).toStringList();
    const auto work = [&database = m_services.database, host = m_host, launch](const TaskContext&) {
        constexpr qsizetype mostJobs = 50;
        QStringList ids = database.jobIds(host, false);
        std::ranges::sort(ids, std::greater());
        Done done{launch.value(0)};
        for (const QString& id : ids.mid(0, mostJobs)) {
            const Job job = database.job(id).value_or(Job());
            const QString image = job.kind == buildKind ? job.build.image : job.run.image;
            if (!job.partOf.isEmpty() || job.build.requestedTag.startsWith(failureTagPrefix)) {
                continue;
            }
            if (job.kind == buildKind && job.isRunning()) {
                done = {done.image, job.id, job.build.lock.recipe};
            } else if (job.kind == runKind || job.state == JobState::Succeeded) {
                done.image = job.startedAt.toSecsSinceEpoch() > launch.value(1).toLongLong() ? image : done.image;
                break;
            }
        }
        return done;
    };
    const auto take = [this](const Done& done) {
        if (!m_known.contains(m_host) || m_known[m_host] != done) {
            m_known[m_host] = done;
            showDone();
            Q_EMIT changed();
        }
    };
    m_reading = startTask(this, work, take, [](const Error&) {}); // The page tells of a database that can't be read.
}

void NextStep::showDone()
{
    const Done done = m_known.value(m_host);
    if (!m_known.contains(m_host) || !done.image.isEmpty()) {
        hide();
    } else if (!done.runningBuild.isEmpty()) {
        showMessage(Tone::Busy, tr("%1 is being built on %2.").arg(done.runningRecipe, m_host),
                    tr("When it is done, launch it to get a shell in a container."));
        addControls({onClick(makePrimaryButton("showBuild", tr("Show the build")), this,
                             [this, id = done.runningBuild] { Q_EMIT buildRequested(id); })});
    } else {
        showMessage(
            Tone::Info, tr("Start by building an image on %1.").arg(m_host),
            tr("The starter recipe %1 is Debian with a HIP compiler and an example kernel.").arg(starterRecipeName));
        addControls({onClick(makePrimaryButton("buildStarter", tr("Build %1").arg(starterRecipeName), "builds"), this,
                             &NextStep::starterRequested)});
    }
}

} // namespace rockyard
