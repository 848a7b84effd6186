#pragma once

#include "core/model/Job.h"
#include "ui/widgets/RowTable.h"

/// Runs as the tables of their page show them.
namespace rockyard {

/// The runs that were asked for together, in the order of their start.
using Submission = std::vector<Job>;

/// `runs` are newest first, and so is the result.
std::vector<Submission> groupRuns(const std::vector<Job>& runs);
/// The one to show first: that which failed first, or else one that runs.
const Job& leadOf(const Submission& runs);
bool isSweep(const Submission& runs);

Cell stateCell(const Job& job);
QStringList submissionHeadings();
Row submissionRow(const Submission& runs);

/// With a column for each variable of a sweep.
QStringList memberHeadings(const Submission& runs);
Row memberRow(const Job& job);

} // namespace rockyard
