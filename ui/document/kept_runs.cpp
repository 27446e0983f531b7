#include "ui/document/kept_runs.h"

#include "ui/document/colors.h"

#include <QCoreApplication>

#include <algorithm>

namespace polhode::ui {

KeptRun& addKeptRun(std::vector<KeptRun>& runs, Recording recording) {
    int number = 1;
    while (std::ranges::count(runs, number, &KeptRun::number) > 0) {
        ++number;
    }
    // The palette's first colour is left to the live run's first body.
    runs.push_back({number, QCoreApplication::translate("Run", "run %1").arg(number),
                    paletteColor(static_cast<std::size_t>(number)), std::move(recording)});
    return runs.back();
}

std::size_t fitKeptRuns(std::vector<KeptRun>& runs, std::size_t budget) {
    std::size_t bytes = 0;
    for (KeptRun& run : runs) {
        if (const std::size_t share = budget / runs.size(); run.recording.bytes() > share) {
            run.recording = run.recording.copyWithin(share);
        }
        bytes += run.recording.bytes();
    }
    return bytes;
}

} // namespace polhode::ui
