"""Finding the restaurant that a row means. It works in memory, so a dry run decides exactly as a real one."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from ratings.pipeline.storing.origins import Origin, is_counter
from ratings.pipeline.storing.places import Description, fold_name, merge, same_location
from ratings.sources.errors import MissingOptionError, RowError, quote
from ratings.sources.options import Options
from ratings.sources.records import LeftOut, Place
from ratings.sources.source import Source

NO_FOOD = LeftOut("not a place that serves food")
OTHER_CITY = LeftOut("in another city")
IDS_LISTED = 12


@dataclass(eq=False)
class Listing:
    """A restaurant, stored or about to be."""

    place: Place = field(default_factory=Place)
    descriptions: list[Description] = field(default_factory=list)
    pk: int | None = None
    saved: Place = field(default_factory=Place)  # what its descriptions came to when it was last stored
    duplicates: list[Place] = field(default_factory=list)  # what an admin has merged into it

    def is_at(self, place: Place) -> bool | None:
        """As `same_location`, by the best fit among the restaurants that it was merged from."""
        verdicts = {same_location(own, place) for own in (self.place, *self.duplicates)}
        return True in verdicts or (None if None in verdicts else False)


class Directory:
    def __init__(self, options: Options) -> None:
        self.options = options
        self.only_cities = {fold_name(city) for city in options.only_cities}
        self.by_id: defaultdict[str, list[tuple[Description, Listing]]] = defaultdict(list)
        self.by_name: defaultdict[str, dict[Listing, None]] = defaultdict(dict)
        self.by_description: dict[Description, Listing] = {}
        self.left_out: dict[tuple[str, str], Place] = {}  # by issuer and id
        self.left_out_before: set[Description] = set()
        # The ids that this import's own files have named, with the folder of each file.
        self.named_now: defaultdict[str, dict[Listing, set[str]]] = defaultdict(lambda: defaultdict(set))
        self.folders_now: set[str] = set()  # those in which this import has a file of restaurants
        self.nameless_ids: set[str] = set()  # those that --restaurant would have to name
        self.unsaved: list[tuple[Description, Listing | None]] = []
        self.joins: dict[Listing, Place] = {}  # restaurants that a second source was found to describe

    def listings(self) -> Iterable[Listing]:
        return dict.fromkeys(listing for namesakes in self.by_name.values() for listing in namesakes)

    def add(self, description: Description, listing: Listing | None) -> None:
        place = description.place
        if listing is None:
            self.left_out_before.add(description)
            if description.origin.issuer or not is_counter(place.id):
                self.left_out[description.origin.issuer, place.id] = place
            return
        listing.descriptions.append(description)
        self.by_description[description] = listing
        if place.id:
            self.by_id[place.id].append((description, listing))
        if place.name:
            self.by_name[fold_name(place.name)][listing] = None

    def note_nameless(self, places: Iterable[Place], origin: Origin, source: Source) -> None:
        for place in places:
            known = place.name or place.id in self.options.locations or (origin.issuer, place.id) in self.left_out
            if place.id and not known and not self._with_id(place, origin, source):
                self.nameless_ids.add(place.id)

    def find(self, place: Place, origin: Origin, source: Source) -> Listing | LeftOut:
        """The restaurant, which is new if no known one fits. Raises RowError if the row does not say enough."""
        if source.kind == "restaurants":
            self.folders_now.add(source.table.file.folder)
        earlier = self.left_out.get((origin.issuer, place.id))
        if earlier and not place.name and not self._with_id(place, origin, source):
            return OTHER_CITY if earlier.serves_food else NO_FOOD
        place, listing = self._complete(place, origin, source)
        description = Description(origin, place)
        listing = listing or self.by_description.get(description) or self._known_as(place, origin)
        city = place.city or (listing.place.city if listing else "")
        if not place.serves_food or (self.only_cities and fold_name(city) not in self.only_cities):
            if place.id and place.name:
                self._leave_out(Description(origin, Place(place.id, serves_food=place.serves_food)))
            return OTHER_CITY if place.serves_food else NO_FOOD
        if listing is None:
            if not place.city and "city" not in source.columns:
                raise MissingOptionError(f"nothing says which city {quote(place.name)} is in: add --city CITY")
            listing = Listing()
        if description not in self.by_description:
            self._record(description, listing)
            listing.place = merge(listing.descriptions)
        if place.id and place.name:
            self.named_now[place.id][listing].add(source.table.file.folder)
        return listing

    def _leave_out(self, description: Description) -> None:
        self.left_out[description.origin.issuer, description.place.id] = description.place
        if description not in self.left_out_before:
            self._record(description, None)

    def _record(self, description: Description, listing: Listing | None) -> None:
        self.add(description, listing)
        self.unsaved.append((description, listing))

    def _complete(self, place: Place, origin: Origin, source: Source) -> tuple[Place, Listing | None]:
        """Fill in from the options what the row lacks, unless its id is enough."""
        name = place.name or self.options.locations.get(place.id, "")
        if place.id and not name:
            if earlier := self.by_description.get(Description(origin, place)):
                return place, earlier
            found = self._with_id(place, origin, source)
            if len(found) == 1:
                return place, found[0]
            if found:
                raise RowError(f"several restaurants have the id {quote(place.id)}: import its file of restaurants too")
            if not self.options.restaurant:
                fix = source.format.unknown_restaurant.replace("{id}", place.id)
                # Where a file of restaurants gave some ids, later rows may well have one of those.
                partly_known = (self.by_id or self.left_out) and "--location" not in fix
                fault = RowError if partly_known else MissingOptionError
                raise fault(f"restaurant {quote(place.id)} is not known: {fix}")
            if len(self.nameless_ids) > 1:
                each = " ".join(f"--location {one}=NAME" for one in sorted(self.nameless_ids)[:IDS_LISTED])
                raise MissingOptionError(
                    f"--restaurant cannot name {len(self.nameless_ids):,} restaurants: "
                    f"import their file too, or add {each}{' …' * (len(self.nameless_ids) > IDS_LISTED)}"
                )
        name = name or self.options.restaurant
        if not name:
            raise MissingOptionError("names no restaurant: add --restaurant NAME --city CITY")
        return replace(place, name=name, city=place.city or self.options.city), None

    def _with_id(self, place: Place, origin: Origin, source: Source) -> list[Listing]:
        """The restaurants that a bare id may mean, from the nearest files that have it."""
        holders = self.by_id.get(place.id, [])
        if origin.issuer and (issued := [listing for d, listing in holders if d.origin.issuer == origin.issuer]):
            return issued[:1]
        # Where a file of restaurants lies beside it, a number means a row of that file or nothing.
        folder, counter = source.table.file.folder, is_counter(place.id)
        now = self.named_now.get(place.id, {})
        near = [listing for listing, folders in now.items() if folder in folders]
        if not near and not (counter and folder in self.folders_now):
            near = list(now)
        if near := [listing for listing in near if self._may_share_ids(listing, place, origin)]:
            return [listing for listing in near if listing.place.site == place.site] or near
        if counter:
            if origin.issuer or self.options.restaurant or self.folders_now:
                return []
            holders = [(d, listing) for d, listing in holders if not d.origin.issuer]
        found = dict.fromkeys(listing for _, listing in holders if self._may_share_ids(listing, place, origin))
        wanted = Place(city=place.city or self.options.city)
        return [listing for listing in found if len(found) == 1 or same_location(listing.place, wanted) is not False]

    def _may_share_ids(self, listing: Listing, place: Place, origin: Origin) -> bool:
        return any(
            d.place.id == place.id
            and (not origin.issuer or d.origin.issuer in ("", origin.issuer))
            and not (is_counter(place.id) and place.site and d.place.site and place.site not in d.place.site)
            for d in listing.descriptions
        )

    def _known_as(self, place: Place, origin: Origin) -> Listing | None:
        for description, listing in self.by_id.get(place.id, []):
            if description.origin.issuer == origin.issuer and (origin.issuer or _same_under_one_id(place, listing)):
                return listing
        namesakes = [(listing, listing.is_at(place)) for listing in self.by_name.get(fold_name(place.name), ())]
        possible = [(listing, same) for listing, same in namesakes if same is not False]
        possible = [(listing, same) for listing, same in possible if not _told_apart(listing, place, origin, same)]
        found = [listing for listing, same in possible if same][:1] or [listing for listing, _ in possible]
        if len(found) > 1 and not place.address:
            where = ", ".join(sorted(quote(listing.place.address or listing.place.city) for listing in found)[:3])
            fix = "add a column with its address or id" if place.city else "add --city CITY"
            fault = RowError if place.city else MissingOptionError
            raise fault(f"{quote(place.name)} could be any of {len(found)} restaurants ({where}): {fix}")
        if len(found) != 1:
            return None
        if all(description.origin != origin for description in found[0].descriptions):
            self.joins.setdefault(found[0], place)
        return found[0]


def _same_under_one_id(place: Place, listing: Listing) -> bool:
    """Anyone's file may use an id, so more must agree. A restaurant may be renamed, or may move, but not both."""
    same_name = any(fold_name(place.name) == fold_name(d.place.name) for d in listing.descriptions)
    located = listing.is_at(place)
    if not same_name:
        return located is True
    moved_in_town = not is_counter(place.id) and fold_name(place.city) == fold_name(listing.place.city)
    return located is not False or moved_in_town


def _told_apart(listing: Listing, place: Place, origin: Origin, same_place: bool | None) -> bool:
    """Whether one source has given the two different ids, as it would two branches of a chain."""
    if not place.id or any(d.place.id == place.id and d.origin == origin for d in listing.descriptions):
        return False
    for description in listing.descriptions:
        other = description.place.id
        if other and other != place.id and description.origin.issuer == origin.issuer:
            meant_ids = not same_place and not is_counter(other) and not is_counter(place.id)
            if origin.issuer or description.origin == origin or meant_ids:
                return True
    return False
