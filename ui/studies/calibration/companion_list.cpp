#include "ui/studies/calibration/companion_list.h"

#include "physics/scene/things.h"
#include "ui/document/document.h"

#include <algorithm>
#include <ranges>

namespace polhode::ui {

CompanionList::CompanionList(const Document& document) : document_(document) {
    setObjectName("calibrate-companions");
    setAccessibleName(tr("Also follow"));
    setToolTip(tr("Other measurements that the scene is to follow at the same time"));
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    hide();
}

void CompanionList::follow(const SharedMeasurement& main) {
    const std::vector<SharedMeasurement> ticked = chosen();
    clear();
    listed_.clear();
    const std::vector<SharedMeasurement>& all = document_.measurements().all();
    for (const SharedMeasurement& each : all | std::views::reverse) {
        if (main && each != main && each->channel && each->channel != main->channel &&
            quantityOf(document_.scene(), *each->channel) != nullptr) {
            const bool wasTicked = std::ranges::any_of(ticked, [&](const SharedMeasurement& old) {
                // A video replaces its curves whenever it is edited.
                return old == each || (old->name == each->name && old->channel == each->channel &&
                                       std::ranges::count(all, old) == 0);
            });
            listed_.push_back(each);
            auto* row = new QListWidgetItem(tr("Also follow %1").arg(each->name), this);
            row->setCheckState(wasTicked ? Qt::Checked : Qt::Unchecked);
        }
    }
    constexpr int mostRowsInSight = 3;
    setFixedHeight(std::min(count(), mostRowsInSight) * sizeHintForRow(0) + 2 * frameWidth());
    setHidden(listed_.empty());
}

void CompanionList::suggestFor(const SharedMeasurement& main) {
    follow(main);
    for (int row = 0; const SharedMeasurement& each : listed_) {
        const bool belongs = main->channel && each->channel->subject == main->channel->subject &&
                             each->dimension == main->dimension && each->data.x == main->data.x;
        item(row++)->setCheckState(belongs ? Qt::Checked : Qt::Unchecked);
    }
}

std::vector<SharedMeasurement> CompanionList::chosen() const {
    std::vector<SharedMeasurement> ticked;
    for (int row = 0; row < count(); ++row) {
        if (item(row)->checkState() == Qt::Checked) {
            ticked.push_back(listed_[row]);
        }
    }
    return ticked;
}

Json CompanionList::stored() const {
    const std::vector<SharedMeasurement>& all = document_.measurements().all();
    Json indices = Json::array();
    for (const SharedMeasurement& each : chosen()) {
        indices.push_back(std::ranges::find(all, each) - all.begin());
    }
    return indices;
}

void CompanionList::restore(const Json& json) {
    const std::vector<SharedMeasurement>& all = document_.measurements().all();
    const std::vector<std::ptrdiff_t> indices = json;
    for (int row = 0; const SharedMeasurement& each : listed_) {
        const bool ticked =
            std::ranges::count(indices, std::ranges::find(all, each) - all.begin()) > 0;
        item(row++)->setCheckState(ticked ? Qt::Checked : Qt::Unchecked);
    }
}

} // namespace polhode::ui
