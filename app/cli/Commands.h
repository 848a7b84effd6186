#pragma once

#include "app/cli/Syntax.h"

/// Each file of commands declares its own, with their options.
namespace rockyard::cli {

void declareHostCommands(Syntax hosts);
void declareProbeCommand(Syntax hosts);
void declareDiskCommands(Syntax hosts);
void declareKeyCommands(Syntax program);
void declareRecipeCommands(Syntax program);
void declareCatalogCommands(Syntax program);
void declareSecretCommands(Syntax program);
void declareJobCommands(Syntax jobs);
void declareBuildCommands(Syntax program, Syntax jobs);
void declareRunCommands(Syntax program, Syntax jobs);
void declareJobShellCommands(Syntax jobs);
void declareBisectCommand(Syntax program);
void declareLaunchCommands(Syntax program, Syntax hosts);
void declareContainerCommands(Syntax program);
void declareFileCommands(Syntax program);
void declareImageCommands(Syntax images);
void declareFleetCommands(Syntax program, Syntax images);
void declareClusterCommands(Syntax program);

} // namespace rockyard::cli
