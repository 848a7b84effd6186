#include "core/builds/Repeats.h"

#include "core/backends/Scheduler.h"
#include "core/builds/SentFiles.h"
#include "core/recipes/LocalFiles.h"
#include "core/recipes/Patches.h"
#include "core/recipes/RecipeFile.h"

#include <QFileInfo>

namespace rockyard {
namespace {

/// The job's recipe, if its file or one of its patch files has been written since.
std::optional<ListedRecipe> savedSince(const Job& job, const Folders& folders)
{
    const QString path = recipePathOf(job, folders);
    if (!QFile::exists(path)) {
        return std::nullopt;
    }
    const ListedRecipe listed = loadRecipe(path, folders, Catalog::load(folders));
    const auto isLater = [&](const QString& file) { return QFileInfo(file).lastModified() > job.startedAt; };
    const bool isSame = listed.recipe.name == job.build.lock.recipe;
    return isSame && std::ranges::any_of(patchFilesOf(listed.recipe, QFileInfo(path).path()) << path, isLater) &&
                   writeRecipe(listed.forBuilding()) != job.build.recipeText
               ? std::optional(listed)
               : std::nullopt;
}

} // namespace

Recipe recipeOf(const Job& job, const Catalog& catalog)
{
    return readRecipe(job.build.recipeText, tr("The recipe of job %1").arg(job.id), catalog);
}

QString recipePathOf(const Job& job, const Folders& folders)
{
    const bool hasFile = !job.build.recipeFile.startsWith(':') && QFileInfo(job.build.recipeFile).isFile();
    return hasFile ? job.build.recipeFile : savedRecipePath(folders, job.build.lock.recipe);
}

BuildRequest repeatOf(const Job& job, const Folders& folders)
{
    const Recipe recipe = recipeOf(job, Catalog::load(folders));
    requireSentBefore(folders, recipe);
    // Its paths are whole already.
    return {.recipe = withLocalFiles(recipe, "/"),
            .host = job.host,
            .tag = job.build.requestedTag,
            .hostNetwork = job.build.hostNetwork,
            .slurm = job.slurm.value_or(SlurmJob()).request,
            .recipeFile = job.build.recipeFile,
            .recipeIsForeign = job.build.recipeIsForeign};
}

BuildRequest replayOf(const Job& job, const Folders& folders)
{
    BuildRequest request = repeatOf(job, folders);
    request.lock = job.build.lock;
    return request;
}

BuildRequest retryOf(const Job& job, const Folders& folders)
{
    BuildRequest request = repeatOf(job, folders);
    request.keepsBase = true;
    request.baseOfJob = job.id;
    const Diagnosis diagnosis = job.diagnosis.value_or(Diagnosis());
    request.mostJobs = diagnosis.fix == fewerJobsFix ? diagnosis.jobs : job.build.mostJobs;
    if (schedulerOf(job).allocates() && diagnosis.fix != fewerJobsFix) {
        request.mostJobs = 0; // It follows what the scheduler is asked for this time.
    }
    if (diagnosis.fix == hostNetworkFix) {
        request.hostNetwork = true;
    }
    if (const std::optional<ListedRecipe> saved = savedSince(job, folders)) {
        request.recipe = saved->forBuilding();
        request.recipeFile = saved->path;
        request.awaitsReview = job.build.recipeIsForeign || awaitsReview(*saved);
        request.keepsBase = request.recipe.baseName() == job.build.lock.base;
        request.cautions << tr("The recipe %1 has been edited since that build, and is built as it is now.")
                                .arg(job.build.lock.recipe);
    } else if (job.state != JobState::Failed || !diagnosis.fix.isEmpty()) {
        request.lock = job.build.lock;
    }
    return request;
}

} // namespace rockyard
