#include "core/builds/BuildStatus.h"

#include "core/backends/Scheduler.h"
#include "core/logs/StepReader.h"
#include "core/model/Records.h"

namespace rockyard {
namespace {

// The image's lock adds the base and the packages to what was pinned.
void completeLock(Job& job, const Json& inImage)
{
    constexpr qsizetype mostNamed = 10;
    Lock made = job.build.lock;
    const Lock found = fromJson<Lock>(inImage).value_or(made);
    std::tie(made.baseId, made.baseDigest, made.packages) = std::tie(found.baseId, found.baseDigest, found.packages);
    if (const QStringList changes =
            job.build.lock.packages.isEmpty() ? QStringList() : job.build.lock.packageChanges(made);
        !changes.isEmpty()) {
        job.warnings << tr("Some packages could not be set to the versions in the lock file: %1%2.")
                            .arg(changes.mid(0, mostNamed).join(", "),
                                 changes.size() > mostNamed ? tr(" and %1 more").arg(changes.size() - mostNamed)
                                                            : QString());
    }
    job.build.lock = made;
}

void applyImage(Job& job, const Fields& status)
{
    if (status.has("baseId")) {
        job.build.lock.baseId = status.text("baseId");
        job.build.lock.baseDigest = status.text("baseDigest");
    }
    if (const Json inImage = parseJson(status.text("lock")); inImage.contains("packages")) {
        completeLock(job, inImage);
    }
    job.build.imageId = status.text("imageId");
    job.build.imageBytes = status.number("imageBytes");
    if (!job.isRunning() && job.state != JobState::Succeeded) {
        job.build.image = job.build.imageId.isEmpty() ? QString() : job.ownTag();
    }
    if (status.has("superseded")) {
        job.build.image = job.ownTag();
        job.warnings << tr("A build that you started later has the name %1, so this image is %2.")
                            .arg(job.build.requestedTag, job.build.image);
    }
    if (status.has("nameTaken")) {
        job.build.image = job.ownTag();
        job.warnings << tr("Someone else's image took the name %1 during the build, so this image is %2.")
                            .arg(job.build.requestedTag, job.build.image);
    }
}

void applyResults(Job& job, const Fields& status)
{
    int number = 0;
    bool lackedGpu = false;
    for (CheckReport& check : job.build.checks) {
        const QString key = QString("check%1").arg(++number);
        check.state = job.isRunning() ? "pending" : "skipped";
        if (status.has(key)) {
            check.state = status.text(key);
            lackedGpu = lackedGpu || check.state == "skipped";
        }
    }
    for (ComponentReport& component : job.build.components) {
        component.installed = status.text("version:" + component.name);
        if (component.version.isEmpty()) {
            component.version = component.installed;
        }
        if (const QString warning = status.text("warning:" + component.name); !warning.isEmpty()) {
            job.warnings << warning;
        }
    }
    if (lackedGpu) {
        job.warnings << tr("Checks that need a GPU were skipped: ") +
                            (schedulerOf(job).allocates()
                                 ? tr("builds in %1 are given no GPU.").arg(schedulerOf(job).name())
                                 : tr("no GPU on %1 matches the image's GPU targets.").arg(job.host));
    }
}

void stopSteps(Job& job)
{
    for (BuildStep& step : job.steps) {
        step.state = step.state == StepState::Running ? StepState::Stopped : step.state;
    }
}

void applyEvents(Job& job, const QStringList& events, const Fields& status)
{
    StepReader reader(job);
    for (const QString& event : events) {
        // A date without fractions leaves the letter in.
        const qsizetype space = event.indexOf(' ');
        reader.read(event.mid(space + 1).toStdString(), event.left(space).remove('%').remove('N').toDouble());
    }
    job.steps =
        reader.steps(static_cast<double>(job.isRunning() ? status.number("now") : job.finishedAt.toSecsSinceEpoch()));
    if (!job.isRunning()) {
        stopSteps(job);
    }
}

} // namespace

void noteLostBuild(Job& job)
{
    job.build.image.clear();
    stopSteps(job);
}

void readBuildStatus(Job& job, const Fields& status, const QStringList& events)
{
    applyImage(job, status);
    applyResults(job, status);
    applyEvents(job, events, status);
    if (job.state == JobState::Interrupted && job.diagnosis) {
        job.diagnosis->advice += schedulerOf(job).allocates() ? tr(" On the same node, its finished steps are cached.")
                                                              : tr(" The finished steps are cached.");
    } else if (job.state == JobState::Failed && status.has("refusal")) {
        job.diagnosis = {status.text("refusal"), status.text("refusalAdvice")};
    }
}

} // namespace rockyard
