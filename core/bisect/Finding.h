#pragma once

#include "core/bisect/Bisection.h"

/// A bisection in words.
namespace rockyard {

/// "17 commits are left, and about 5 builds", or what it has found.
QString summariseBisection(const Bisection& bisection);

/// All that is known so far, as Markdown for a bug report. Passwords in URLs are blanked out.
QString reportBisection(const Bisection& bisection);

} // namespace rockyard
