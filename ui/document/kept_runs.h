#pragma once

#include "physics/run/replay/recording.h"

#include <QColor>
#include <QString>

#include <vector>

namespace polhode::ui {

/// An earlier run, to compare with.
struct KeptRun {
    int number = 0; ///< from 1; no two have the same
    QString name;
    QColor color;
    Recording recording;
};

/// More curves than this cannot be told apart.
inline constexpr std::size_t mostKeptRuns = 7;

/// Adds a run with a free number, and a name and a colour from that.
KeptRun& addKeptRun(std::vector<KeptRun>& runs, Recording recording);
/// Thins the runs until they fit, in equal shares. Gives the bytes that they then take.
std::size_t fitKeptRuns(std::vector<KeptRun>& runs, std::size_t budget);

} // namespace polhode::ui
