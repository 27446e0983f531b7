#include "ui/studies/forms/pickers.h"

#include "physics/run/channels.h"
#include "physics/run/moving_axes.h"
#include "physics/scene/lesson.h"
#include "ui/document/document.h"
#include "ui/kit/presentation.h"
#include "ui/kit/shown_text.h"

#include <algorithm>
#include <cmath>

namespace polhode::ui {

namespace {

/// The selection comes first, then what the charts are of, and then the rest.
class PickerOrder {
public:
    explicit PickerOrder(const Document& document) : first_(document.selection().ids()) {
        for (const ChartSettings& chart : chartsOf(document.scene(), document.selection().ids())) {
            for (const Channel& channel : chart.channels) {
                first_.push_back(channel.subject);
            }
        }
    }

    auto operator()(Id id) const { return std::ranges::find(first_, id) - first_.begin(); }
    auto operator()(const Channel& channel) const { return (*this)(channel.subject); }

private:
    std::vector<Id> first_;
};

bool channelMeasures(const Scene& scene, const Channel& channel,
                     std::optional<Dimension> dimension) {
    const Quantity* quantity = quantityOf(scene, channel);
    return quantity != nullptr && (!dimension || quantity->dimension == dimension);
}

std::vector<Channel> channelsToOffer(const Document& document, std::optional<Dimension> dimension) {
    std::vector<Channel> channels = allChannels(document.scene());
    std::erase_if(channels, [&](const Channel& channel) {
        return !channelMeasures(document.scene(), channel, dimension) ||
               isChannelHidden(document.scene(), channel);
    });
    const PickerOrder order(document);
    std::ranges::stable_sort(channels, {}, std::cref(order));
    return channels;
}

std::vector<Id> topsToOffer(const Document& document) {
    std::vector<Id> tops(document.scene().tops.size());
    std::ranges::transform(document.scene().tops, tops.begin(), &Top::id);
    const PickerOrder order(document);
    std::ranges::stable_sort(tops, {}, std::cref(order));
    return tops;
}

} // namespace

std::vector<SearchChoice> numberChoices(const Document& document,
                                        const std::function<void(const LabelledNumber&)>& choose) {
    const Scene& scene = document.scene();
    std::vector<Id> things{Id::World};
    forEachList(scene, [&](const auto& list) {
        for (const auto& thing : list) {
            things.push_back(thing.id);
        }
    });
    const PickerOrder order(document);
    std::ranges::stable_sort(things, {}, std::cref(order));

    std::vector<SearchChoice> choices;
    for (const Id thing : things) {
        for (const LabelledNumber& number : numbersOf(scene, thing)) {
            if (number.access != Access::Editable) {
                continue;
            }
            const double value = valueOf(scene, number).value_or(infinity);
            const Unit unit = unitOf(document, number);
            choices.push_back({titleOf(scene, number),
                               std::isfinite(value) ? textWithUnit(value, unit) : unitText(unit),
                               QString::fromStdString(pathOf(scene, number)),
                               tableText(number.row->sentence),
                               [choose, number] { choose(number); }});
        }
    }
    return choices;
}

std::vector<SearchChoice> channelChoices(const Document& document,
                                         std::optional<Dimension> dimension,
                                         const std::function<void(const Channel&)>& choose) {
    std::vector<SearchChoice> choices;
    for (const Channel& channel : channelsToOffer(document, dimension)) {
        const Quantity& quantity = *quantityOf(document.scene(), channel);
        const QString name = QString::fromStdString(channelName(document.scene(), channel));
        choices.push_back({name, unitText(document.units().unitFor(quantity.dimension)), name,
                           tableText(quantity.sentence), [choose, channel] { choose(channel); }});
    }
    return choices;
}

std::vector<SearchChoice> winRateChoices(const Document& document,
                                         const std::function<void(Id top)>& choose) {
    std::vector<SearchChoice> choices;
    for (const Id top : document.scene().match ? topsToOffer(document) : std::vector<Id>()) {
        const QString name = QString::fromStdString(nameOf(document.scene(), top));
        choices.push_back({Document::tr("Win rate of %1").arg(name),
                           {},
                           "win-rate:" + name,
                           Document::tr("Its share of wins in the match, with a 95% interval."),
                           [choose, top] { choose(top); }});
    }
    return choices;
}

Id likeliestTop(const Document& document) {
    return topsToOffer(document).at(0);
}

std::optional<Channel> likeliestChannel(const Document& document,
                                        std::optional<Dimension> dimension) {
    for (const ChartSettings& chart : chartsOf(document.scene(), document.selection().ids())) {
        for (const Channel& channel : chart.channels) {
            if (channelMeasures(document.scene(), channel, dimension)) {
                return channel;
            }
        }
    }
    const std::vector<Channel> channels = channelsToOffer(document, dimension);
    return channels.empty() ? std::nullopt : std::optional(channels.front());
}

Channel swingingChannel(const Scene& scene, const Channel& otherwise) {
    if (!hasMotion(scene, otherwise.subject)) {
        return otherwise;
    }
    const std::array<bool, 3> moving = movingAxes(scene);
    const auto axis = std::ranges::find(moving, true) - moving.begin();
    const bool isSoft = findById(scene.softBodies, otherwise.subject) != nullptr;
    return {otherwise.subject,
            std::string(isSoft ? "center_of_mass." : "position.") + "xyzx"[axis]};
}

} // namespace polhode::ui
