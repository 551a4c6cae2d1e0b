#pragma once

// The model's constants, fitted to Earth's observed climates; see docs/climate.md. None knows a longitude or
// a hemisphere. Distances are in tiles of a standard map, speeds in those of the westerlies, and a "boost" of
// x multiplies rain by about 1 + x, or divides it by 1 - x.
namespace mapgen::world::climate {

// Wind belts
constexpr double kTradeSpeed = 1.4;     ///< from the east
constexpr double kTradeInflow = 0.98;   ///< towards the rain belt
constexpr double kWesterliesFrom = 30;  ///< degrees of latitude
constexpr double kWindShift = 8.4;      ///< degrees by which the belts follow the sun
constexpr double kWinterGales = 0.53;   ///< the share by which westerlies are stronger in winter

// Currents
constexpr double kGyreReach = 7.5;    ///< how far a shore is felt along a parallel
constexpr double kWarmCurrent = 3.1;  ///< °C, off the east coasts of the subtropics
constexpr double kColdCurrent = 3.8;  ///< °C, off their west coasts
constexpr double kWarmDrift = 11;     ///< °C, off the west coasts of high latitudes
constexpr double kColdDrift = 6.4;    ///< °C, off their east coasts

// Temperature
constexpr double kLandSummer = 20;   ///< °C from the mean to midsummer, deep inland in high latitudes
constexpr double kLandWinter = 33;   ///< and to midwinter, at a pole
constexpr double kSeaSwing = 6;      ///< to either, at sea
constexpr double kLandWarmth = 3.7;  ///< °C by which land is warmer than the sea in the subtropics
constexpr double kIceSwing = 0.5;    ///< how much like land a frozen sea is in winter
constexpr double kLandPull = 0.11;   ///< how fast air takes on the land's temperature, for each tile
constexpr double kSeaPull = 0.5;     ///< how fast it takes on the sea's
constexpr double kHeatMixing = 0.96;

// Monsoons
constexpr double kLowRadius = 1;    ///< of the low over warm land, and the high over cold
constexpr double kPlateauHeat = 5;  ///< °C that a kilometre of highland adds to a summer's low
constexpr double kInflow = 1.4;     ///< speed into a low, for each °C a tile
constexpr double kSwirl = 3.6;      ///< speed around it
constexpr double kLowsFade = 38;    ///< degrees of latitude beyond which the westerlies sweep lows away
constexpr double kLowInWesterlies = 0.25;  ///< the share of their wind that is left there
constexpr double kRainShift = 4.1;         ///< degrees by which the tropical rain belt follows the sun at sea
constexpr double kLowShift = 0.29;         ///< further degrees for each °C of a low
constexpr double kStormShift = 7.2;        ///< degrees by which the storms of the westerlies follow it

// Moisture, which is 1 over a warm sea
constexpr double kEvaporation = 0.5;       ///< how fast air over the sea fills up, for each tile
constexpr double kColdSeaDrying = 0.035;   ///< moisture lost for each °C of a cold current
constexpr double kLandDrying = 4.1;        ///< the pull of the land, over `moisture_reach`
constexpr double kSinkingDrying = 0.034;   ///< the pull of the dry air that sinks over the subtropics
constexpr double kForestRecycling = 0.94;  ///< the moisture that land under the rain belt keeps up
constexpr double kCoolRecycling = 0.65;    ///< the same for cool land
constexpr double kWringing = 0.18;         ///< moisture lost for each kilometre of a climb
constexpr double kMoistureMixing = 0.34;
constexpr double kDryAir = 0.21;  ///< how much faster than its moisture the air's rain falls off

// Boosts of the rain
constexpr double kPolewardBoost = 0.099;  ///< air that blows towards a pole rises, and the other way sinks
constexpr double kEastCoastBoost = 0.18;  ///< on the moist side of the subtropical highs
constexpr double kWestCoastBoost = 0.7;   ///< lost on their sinking side
constexpr double kSummerDrought = 1.1;    ///< lost on the west coasts of middle latitudes, in summer
constexpr double kWinterRains = 1.1;      ///< on the same coasts in winter
constexpr double kWinterStorms = 1.3;     ///< on the east coasts of middle latitudes, in winter
constexpr double kCurrentBoost = 0.025;   ///< for each °C of the sea nearby
constexpr double kSummerBoost = 0.012;    ///< for each °C by which land is warmer than the sea: thunderstorms
constexpr double kWinterBoost = 0.018;    ///< lost for each °C by which it is colder
constexpr double kSlopeBoost = 0.47;      ///< for each kilometre a tile that the wind climbs
constexpr double kMonsoonReach = 41;      ///< degrees of latitude at which monsoons fade out
constexpr double kMonsoonGain = 0.61;     ///< of `monsoon`, in a summer wind of speed 1 towards the pole
constexpr double kMonsoonShore = 0.54;    ///< of `monsoon`, for lying on an eastern shore

// Relief finer than the raster
constexpr double kUpwindDistance = 1;     ///< at which a tile looks for a slope or a shelter
constexpr double kWindwardBoost = 0.18;   ///< for each kilometre above the ground upwind
constexpr double kLeeBoost = 0.3;         ///< lost for each kilometre below it
constexpr double kHighlandBoost = 0.034;  ///< for each kilometre above the ground all around

}  // namespace mapgen::world::climate
