#pragma once

#include "core/model/HostFacts.h"
#include "core/model/Job.h"
#include "core/recipes/Plan.h"

namespace rockyard {

struct Rendering {
    /// Without one, the Dockerfile builds anywhere. With one, it uses what that builder has.
    std::optional<Builder> builder;
    QString from;           ///< Another name for the base, which a lock has chosen.
    QString previewOf;      ///< Ends with this component's stage, just before it would compile.
    bool asOneFile = false; ///< The text holds the context's files, and needs none beside it.
};

/// BuildKit's cache lists each step by its text, so these words in it tell which steps the cache has.
struct CacheMarks {
    struct Copy {
        QString component;
        QString into; ///< The component whose stage takes it. Empty for the foundation and the image.
        QString mark; ///< Only for those two.
    };
    TextMap compiling; ///< By component.
    std::vector<Copy> copies;
};

struct Dockerfile {
    QString text;
    TextMap context;              ///< The files that it copies, by their paths.
    std::vector<BuildStep> steps; ///< One for each instruction, in order.
    TextMap stageKeys;            ///< By compiled component: on one base, the same key means the same stage.
    CacheMarks marks;

    /// The context's files that hold the recipe's own commands, each under its path.
    QString stepScripts() const;
};

/// A component that `lock` has no commit for is fetched by the name of its version. If the
/// lock has packages, the image gets those versions.
Dockerfile renderDockerfile(const Plan& plan, const Lock& lock, const Rendering& rendering = {});

/// For BuildKit: the build that copies out what a step printed past the log's limit. See builds/read-overflow.sh.
QString overflowDockerfile(const QString& base);

} // namespace rockyard
