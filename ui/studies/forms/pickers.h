#pragma once

#include "ui/kit/search_button.h"
#include "ui/studies/forms/labelled_number.h"

namespace polhode::ui {

/// Every number of every thing, with its present value. The selection's come first.
std::vector<SearchChoice> numberChoices(const Document& document,
                                        const std::function<void(const LabelledNumber&)>& choose);

/// Every channel, or those of one dimension, in the same order.
std::vector<SearchChoice> channelChoices(const Document& document,
                                         std::optional<Dimension> dimension,
                                         const std::function<void(const Channel&)>& choose);

/// Every top, in the same order, if the scene has a match.
std::vector<SearchChoice> winRateChoices(const Document& document,
                                         const std::function<void(Id top)>& choose);

/// The first of those. The scene must have a top.
Id likeliestTop(const Document& document);

/// The first channel that `channelChoices` offers, unless one that is charted fits.
std::optional<Channel> likeliestChannel(const Document& document,
                                        std::optional<Dimension> dimension);

/// The place of a channel's subject, along the first axis on which anything can move.
Channel swingingChannel(const Scene& scene, const Channel& otherwise);

} // namespace polhode::ui
